"""The few words whose meaning the matcher knows. Any other word is compared by its stem."""


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


def _groups(text: str) -> dict[str, str]:
    """Each word, with the first word of its line."""
    return {word: line.split()[0] for line in text.splitlines() for word in line.split()}


# They do not say which step is meant.
FILLERS = _words(
    """a an the this that these those its their our my all any each every some of for and or to
    into from in on at by with as per is are was were be been has have it up out via using
    el la los las un una unos unas de del al en con por para y que se su sus todos todas cada
    le les une des du au aux et pour par sur dans avec à l d tous toutes chaque
    der die das den dem ein eine einen einem und für von vom zu zum zur im mit auf alle wird
    o os um uma do da dos das na nas nos em com e ao il lo i gli di della dei delle degli nel tutti
    het een van voor и в на по для с со из к о все 的 了 已 正 在 并 和 与 を 및"""
)
# They say how a step is going.
OUTCOMES = _words(
    """done complete completed finished successfully success successful ok pass passes passed
    passing failed now already still progress pending waiting blocked skipped far
    correctamente completado terminé succès erfolgreich erledigt sucesso успешно 완료 중"""
)
# Beside one of these, a number counts what is left and names nothing.
REMAINDERS = _words("remain remains remaining left quedan restantes restants verbleibende осталось")
NEGATIONS = _words(
    """not no never without except don't dont sin sans pas ohne nicht kein keine sem não senza non
    niet zonder не без 不 无 ない 않기 없이"""
)
IRREGULAR = _groups(
    """analyze analysis
    build built
    choose chose chosen
    draw drew drawn
    fail failure
    find found
    get got
    make made
    run ran
    send sent
    take took taken
    verify verification
    write wrote written"""
)
# Verbs that often open a step, with their synonyms.
VERBS = _groups(
    """create make build generate produce write draft add implement
    delete remove drop
    check verify validate confirm ensure
    fix repair resolve correct
    train fit
    run execute perform
    get fetch retrieve obtain
    calculate compute
    investigate examine inspect explore look
    plot visualize visualise draw
    optimize optimise tune
    configure set setup
    update modify edit
    load read
    test
    review
    debug
    document
    revert undo roll rollback
    cancel stop abort
    prepare plan schedule
    ask discuss
    monitor
    evaluate"""
)
# Verbs that a shortened line may leave out: "Calculate the totals" becomes "Totals".
LIGHT_VERBS = _words("create run calculate")
SHORT_FORMS = _groups(
    """production prod
    development dev
    configuration config
    documentation docs
    authentication auth
    environment env
    temporary temp tmp
    database db
    repository repo
    dependencies deps
    directory folder dir
    parameters params
    application app
    information info
    statistics stats
    specification spec
    data dataset"""
)
