"""Nothing that the person did is undone or goes untold, and nothing leaks into the next task.

The agent rewords, renumbers, reorders sections, resends old lists, makes several calls a turn,
loses requests, restarts from the file and begins new tasks. Each rule draws from one seed.
"""

import random
from dataclasses import replace
from unittest import mock

from hypothesis import note, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule

from tests.property.session import Session
from tests.property.steps import FINISHED, Step, name_in
from todo_widget import Status

chances = st.integers(0, 10_000).map(random.Random)


class PersonAndAgent(RuleBasedStateMachine):
    def __init__(self, log=note):
        super().__init__()
        self.no_sync = mock.patch("os.fsync")
        self.no_sync.start()
        self.session = Session(log)

    def teardown(self):
        self.session.close()
        self.no_sync.stop()

    @initialize(chance=chances)
    def plan(self, chance):
        steps = [
            self.session.fresh_step(section) for section in chance.choice(["AABB", [None] * 4])
        ]
        self.session.write(steps, chance)

    @invariant()
    def promises_hold(self):
        self.session.check()

    # The person

    @rule(chance=chances)
    def edit(self, chance):
        for _ in range(chance.randint(1, 3)):
            self.session.person.act(chance)

    @rule()
    def apply_now(self):
        shown = self.session.shown
        self.session.person.do("apply")
        assert (self.session.todo.items, self.session.todo.staged) == (shown, ())

    @rule(chance=chances)
    def edit_and_take_it_back(self, chance):
        session, person = self.session, self.session.person
        self.apply_now()
        if not (before := session.shown):
            return
        id = chance.choice(before).id
        edits = [("delete", id), ("rename", id, "Other"), ("set_note", id, "Other"), ("move", id)]
        person.do(*chance.choice(edits))
        person.do("take_back", id)
        assert (session.shown, session.todo.staged) == (before, ())

    # Requests

    @rule()
    def request(self):
        """A second one with no answer in between is a retry."""
        self.session.request()

    @rule(chance=chances)
    def answer(self, chance):
        self.session.answer(catch_up=chance.random() < 0.5)

    @rule()
    def fail_and_run_again(self):
        self.session.new_run()

    @rule()
    def restart(self):
        def kept(todo):
            view = todo.overview()
            return view.items, view.staged, view.holds, view.acts, todo.history, todo.tasks

        before = kept(self.session.todo)
        self.session.log("todo = TodoList(path=path)")
        self.session.reopen()
        assert kept(self.session.todo) == before

    # Calls

    def next_list(self, chance):
        session = self.session
        steps = list(chance.choice(session.copies[-3:] + session.copies[-1:] * 3))
        if steps and chance.random() < 0.6:
            n = chance.randrange(len(steps))
            steps[n] = replace(steps[n], status=chance.choice(list(Status)), since=session.tick())
        if chance.random() < 0.5:
            steps = [step.reworded(chance) if chance.random() < 0.6 else step for step in steps]
        if chance.random() < 0.2:
            steps.sort(key=lambda step: step.section or "", reverse=chance.random() < 0.5)
        if steps and chance.random() < 0.15:
            steps.insert(chance.randrange(len(steps)), steps.pop())
        if steps and chance.random() < 0.2:
            del steps[chance.randrange(len(steps))]
        if not steps or chance.random() < 0.2:
            steps.insert(chance.randint(0, len(steps)), session.fresh_step())
        # An open line that only resembles a completed step may be read as further work.
        done = {name_in(i.text): i.text for i in session.shown if i.status is Status.COMPLETED}
        return [
            step if step.status in FINISHED else replace(step, text=done.get(step.name, step.text))
            for step in steps
        ]

    @rule(chance=chances)
    def write(self, chance):
        self.session.write(self.next_list(chance), chance)

    @rule(chance=chances)
    def mark(self, chance):
        if steps := self.session.copies[-1]:
            self.session.mark(chance.choice(steps), chance.choice([*Status, Status.COMPLETED]))

    @rule(chance=chances)
    def add_a_deleted_step(self, chance):
        """That takes an agent that has read of the deletion."""
        session = self.session
        steps = [step for step in session.copies[-1] if session.promises.get(step.name, "deleted")]
        if not steps:
            return
        step = chance.choice(steps)
        acts = [act for act in session.todo.overview().acts if act.kind == "delete"]
        texts = [act.text for act in acts if name_in(act.text) == step.name]
        if not texts or texts[-1].startswith("Polish"):
            return
        session.call("add_todo", text=texts[-1])
        deletion = session.promises.get(step.name, "deleted")
        if deletion.read:
            assert session.find(step.name)
            session.promises.withdraw(step.name)

    @rule(chance=chances)
    def propose(self, chance):
        """The person edits the proposal, and then approves it, rejects it or lets it lapse."""
        session, steps = self.session, self.next_list(chance)
        if all(item.finished or item.added_by == "user" for item in session.shown):
            return
        todo, failures = session.todo, []

        def observe(change):
            todo.unobserve(observe, "proposal")
            try:
                self.decide(chance)
            except Exception as error:  # The list would only log it.
                failures.append(error)

        session.log("todo.approval = 'always'")
        todo.approval = "always"
        todo.observe(observe, "proposal")
        try:
            session.write(steps, chance)
        finally:
            if failures:
                raise failures[0]
        todo.unobserve_all("proposal")
        todo.approval = "never"

    def decide(self, chance):
        session, promises, began = self.session, self.session.promises, self.session.tick()
        new = {name_in(i.text) for i in session.visible} - {name_in(i.text) for i in session.shown}
        for _ in range(chance.randrange(3)):
            session.check()
            session.person.act(chance)
        proposed = [(item.id, item.text, item.status, item.note) for item in session.visible]
        if verdict := chance.choice(["approve", "reject", None]):
            session.person.do(verdict)
        if verdict == "approve":
            assert [(i.id, i.text, i.status, i.note) for i in session.shown] == proposed
            return
        for (name, kind), promise in list(promises.standing.items()):
            # A place among the proposed items means nothing without them.
            if kind == "order" and promise.at > began:
                promise.value, promise.told_by = [], None
            if verdict == "reject" and name in new and kind != "deleted":
                promises.withdraw(name)

    @rule(chance=chances)
    def paraphrase_a_stopped_step(self, chance):
        """In words that no matcher could follow. With an id it is that step; without, it waits."""
        session, person = self.session, self.session.person
        session.request()
        session.answer(catch_up=True)
        steps = list(session.copies[-1])
        pending = [n for n, step in enumerate(steps) if step.status is Status.PENDING]
        if len(pending) < 2 or not session.is_free(item := session.find(steps[pending[0]].name)):
            return
        chance.choice(
            [person.hold, person.delete, lambda *act: person.set_status(*act, Status.SKIPPED)]
        )(item, chance)
        if chance.random() < 0.5:
            session.request()
            session.answer(catch_up=False)
        other = Step(f"Bring in t{session.tick()}", Status.IN_PROGRESS, item.section)
        session.write([*steps[: pending[0]], other, *steps[pending[0] + 1 :]], chance)
        session.call("mark_todo", id=session.find(other.name).id, status="in_progress")
        assert session.find(other.name).status is Status.PENDING

    @rule(chance=chances)
    def reword_by_id(self, chance):
        session = self.session
        session.request()
        session.answer(catch_up=True)
        steps, items = list(session.copies[-1]), session.shown
        if any(not item.finished and item.added_by == "agent" for item in items):
            n = chance.randrange(len(steps))
            steps[n] = replace(steps[n], text=f"#{items[n].id} Bring in {steps[n].name}")
            session.person.act(chance)
            session.write(steps, chance)
            # The agent goes on from the list as it now stands, and not from its older copies.
            session.request()
            session.answer(catch_up=True)
            session.earlier += steps
            del session.copies[:-1]

    @rule(chance=chances)
    def set_a_new_task(self, chance):
        self.session.new_task("task_list_set", chance)

    @rule(chance=chances)
    def finish_and_write_a_new_task(self, chance):
        session = self.session
        session.request()
        session.answer(catch_up=True)
        for step in list(session.copies[-1]):
            if not session.find(step.name).finished:
                session.mark(step, Status.COMPLETED)
        if chance.random() < 0.5:
            session.person.act(chance)
        items = session.shown
        if all(item.finished for item in items) and any(map(session.is_free, items)):
            session.new_task("update_todo_list", chance)

    @rule(chance=chances)
    def clear_and_resend(self, chance):
        session = self.session
        session.request()
        session.answer(catch_up=True)
        steps = session.copies[-1]
        if all(item.finished for item in session.shown):
            return
        session.log("todo.command('/tasks clear')")
        session.todo.command("/tasks clear")
        session.promises.standing.clear()
        for _ in range(2):
            session.call("update_todo_list", todos=[step.reworded(chance).text for step in steps])
            assert session.shown == ()
            session.answer(catch_up=False)
        session.new_task("task_list_set", chance)


TestPersonAndAgent = PersonAndAgent.TestCase
TestPersonAndAgent.settings = settings(
    max_examples=60, stateful_step_count=30, deadline=None, derandomize=True, database=None
)
