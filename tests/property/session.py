"""A scripted agent's run, in which every call is checked against the promises."""

import itertools
import tempfile
from dataclasses import replace
from pathlib import Path

from tests.property.person import Person
from tests.property.promises import Promises
from tests.property.steps import FINISHED, Step, name_in, written
from todo_widget import Status, TodoList
from todo_widget.integrations.conversation import Conversation


class Session:
    def __init__(self, log):
        self.log, self.tick = log, itertools.count(1).__next__
        self.folder = tempfile.TemporaryDirectory()
        self.promises = Promises()
        self.person = Person(self)
        self.todo = None
        self.reopen()
        self.copies = [[]]
        """Every list that the agent has had in mind during this task, the latest last."""
        self.earlier = []
        """The steps of earlier tasks."""

    def close(self):
        self.todo.close()
        self.folder.cleanup()

    @property
    def shown(self):
        return self.todo.overview().items

    @property
    def visible(self):
        return self.todo.proposal.items if self.todo.proposal else self.shown

    def find(self, name):
        return next((item for item in self.shown if name_in(item.text) == name), None)

    def check(self):
        self.promises.check(self.visible, self.todo.holds)

    # Runs and requests

    def reopen(self):
        # A call that meets a hold gives up at once.
        self.todo = TodoList(path=Path(self.folder.name) / "plan.jsonl", approval_timeout=1e-9)
        self.new_run()

    def new_run(self):
        self.log("c = Conversation(todo)")
        self.conversation, self.requested = Conversation(self.todo), None
        self.promises.lose_request()

    def request(self):
        if self.requested is not None:
            self.promises.lose_request()
        self.log("c.before_turn()")
        self.promises.send(self.conversation.before_turn(), self.tick())
        self.promises.request()
        self.requested = [Step(i.text, i.status, i.section, self.tick()) for i in self.shown]

    def answer(self, catch_up):
        if self.requested is None:
            self.request()
        self.log("c.hear('')")
        self.conversation.hear("")
        self.promises.answer()
        if catch_up:
            self.copies.append(self.requested)
        self.requested = None

    # Calls

    def fresh_step(self, section=None):
        return Step(f"Load the t{self.tick()} table", section=section)

    def call(self, name, **arguments):
        if self.requested is not None:
            self.answer(catch_up=False)
        self.log(f"c.call({name!r}, {arguments})")
        reply = self.conversation.call(name, arguments)
        self.log(f"  # {reply!r}")
        self.promises.send(reply, self.tick())
        return reply

    def is_free(self, item):
        """Whether the person has done nothing that could keep the agent from setting its status."""
        return not self.promises.about(name_in(item.text)) and item.id not in self.todo.holds

    def write(self, steps, chance):
        """A whole list for the task under way."""
        before, task = self.shown, self.todo.overview().task
        # While a proposal waits, the person may finish the list.
        may_be_new = self.may_be_new_task(steps) or (before and self.todo.approval == "always")
        self.copies.append(steps)
        reply = self.call("update_todo_list", todos=written(steps, chance))
        assert not reply.startswith("Error")
        if self.todo.overview().task != task or (may_be_new and self.shown and not before):
            assert may_be_new, "a list for the same task began a new one"
            return self.began_task(before, steps)
        if "rejected" in reply or "not made" in reply:
            return
        was = {name_in(item.text): item for item in before}
        for step in steps:
            item, status = self.find(step.name), self.promises.get(step.name, "status")
            assert item or self.promises.get(step.name, "deleted"), f"{step.name} was left out"
            if item and step.name in was:
                assert item.id == was[step.name].id, f"{step.name} was not recognised"
            if item and step.status in FINISHED and self.is_free(item):
                assert item.status is step.status
            if item and status and item.finished and not self.promises.vetoed(step.name):
                reopened = self.promises.get(step.name, "clicked").value in FINISHED
                started = was[step.name].status is Status.IN_PROGRESS
                may_have_done_it = status.read and (started or not reopened)
                assert may_have_done_it or step.since > status.at, (
                    f"a stale list finished {step.name}"
                )
                del self.promises.standing[step.name, "status"]
        if all(step.status in FINISHED for step in steps):
            for name in was.keys() - {step.name for step in steps}:
                gone = not was[name].finished and not self.find(name)
                assert not gone or self.promises.get(name, "deleted"), f"{name} went by omission"

    def may_be_new_task(self, steps):
        """Whether the agent has finished the list, and now keeps none of it as finished."""
        items = {name_in(item.text): item for item in self.shown}
        own = [item for name, item in items.items() if not self.promises.get(name, "added")]
        kept = any(
            s.status in FINISHED and s.name in items and items[s.name].finished for s in steps
        )
        by_agent = any(i.finished and not self.promises.vetoed(n) for n, i in items.items())
        deleted = (self.promises.get(step.name, "deleted") for step in steps)
        known = sum(step.name in items for step in steps)
        known += sum(promise.value is not Status.COMPLETED for promise in deleted if promise)
        mostly_new = 2 * known <= len(steps)
        return all(item.finished for item in own) and not kept and (by_agent or mostly_new)

    def began_task(self, before, steps):
        self.promises.begin_task(before, {name_in(x.text) for x in [*steps, *self.shown]})
        self.earlier += [step for copy in self.copies for step in copy]
        self.copies = [steps]

    def mark(self, step, status):
        item, now = self.find(step.name), self.tick()
        if not item:
            return
        if self.requested is not None:
            self.answer(catch_up=False)
        theirs = self.promises.get(step.name, "status")
        may = item.id not in self.todo.holds and not self.promises.vetoed(step.name)
        if clicked := self.promises.get(step.name, "clicked"):
            may &= clicked.read and item.status in (Status.PENDING, Status.IN_PROGRESS)
        reply = self.call("mark_todo", id=item.id, status=status.value, note=f"Result {now}")
        if may and status in FINISHED:
            assert self.find(step.name).status is status, reply
        if theirs and self.find(step.name).finished and not self.promises.vetoed(step.name):
            del self.promises.standing[step.name, "status"]
        marked = replace(step, status=status, since=now)
        self.copies.append([marked if other is step else other for other in self.copies[-1]])

    def new_task(self, tool, chance):
        """It has some of the earlier tasks' lines, and must inherit nothing from them."""
        if self.requested is not None:
            self.answer(catch_up=False)
        known = [*self.earlier, *(step for copy in self.copies for step in copy)]
        unlike = {step.name for step in known if "Bring in" in step.text}
        names = sorted({step.name for step in known if step.text.startswith("Load")} - unlike)
        names = chance.sample(names, min(len(names), chance.randrange(4)))
        steps = [Step(f"Load the {name} table") for name in names]
        steps += [self.fresh_step() for _ in range(chance.randint(1, 3))]
        chance.shuffle(steps)
        if chance.random() < 0.5:
            half = len(steps) // 2
            steps = [replace(s, section="AB"[n >= half]) for n, s in enumerate(steps)]
        before = self.shown
        touched = {name for (name, _), p in self.promises.standing.items() if not p.read}
        self.call(tool, **{"tasks" if tool == "task_list_set" else "todos": written(steps, chance)})
        self.began_task(before, steps)
        for step in steps:
            if step.name not in touched and not self.promises.about(step.name):
                item = self.find(step.name)
                assert item and item.id not in {old.id for old in before}, f"{step.name} leaked"
                assert item.text.endswith(step.text)
                assert (item.status, item.note) == (Status.PENDING, None)
        for item in self.shown:
            name = name_in(item.text)
            assert name in touched | {step.name for step in steps} or self.promises.about(name)
