"""A person's acts, each with the promise that it gives rise to."""

from tests.property.steps import FINISHED, name_in
from todo_widget import Status


class Person:
    def __init__(self, session):
        self.session, self.promises = session, session.promises

    def act(self, chance):
        items = self.session.visible
        acts = [self.rename, self.note, self.set_status, self.set_status, self.move, self.delete]
        acts += [self.hold, self.release, self.add, self.say]
        act = chance.choice(acts if items else [self.add, self.say])
        act(chance.choice(items) if items else None, chance)

    def do(self, method, *arguments):
        self.session.log(f"user.{method}{arguments}")
        return getattr(self.session.todo.user, method)(*arguments)

    def promise(self, item, kind, value, told_by):
        self.promises.make(name_in(item.text), kind, value, self.session.tick(), told_by)

    def say(self, item, chance):
        self.do("say", text := f"Message {self.session.tick()}!")
        self.promises.make(text, "message", None, self.session.tick(), text)

    def add(self, before, chance):
        text = f"Audit t{self.session.tick()} by hand"
        self.do("add", text, before.id if before and chance.random() < 0.5 else None)
        self.promises.make(name_in(text), "added", None, self.session.tick(), name_in(text))

    def rename(self, item, chance):
        self.do("rename", item.id, text := f"Polish {name_in(item.text)}_{self.session.tick()}")
        self.promise(item, "text", text, text)

    def note(self, item, chance):
        self.do("set_note", item.id, note := f"Note {self.session.tick()}!")
        self.promise(item, "user_note", note, note)

    def set_status(self, item, chance, status=None):
        status = status or chance.choice([other for other in Status if other is not item.status])
        name = name_in(item.text)
        listed = self.session.find(name)
        clicked = self.promises.untold.get((name, "clicked"))
        first = clicked.value if clicked else listed and listed.status
        # Neither a second click nor the undoing of a proposal need be news.
        again = clicked or not listed or listed.status is status
        self.do("set_status", item.id, status.value)
        if status in FINISHED:
            self.promises.withdraw(name, "hold")
        elif hold := self.promises.get(name, "hold"):
            hold.value.add(status)
        self.promise(item, "clicked", first, None)
        if again and (status is first or status not in (*FINISHED, Status.BLOCKED)):
            self.promises.withdraw(name, "status")
        else:
            self.promise(item, "status", status, None if again else rf"#{item.id}\b.*{status}")

    def move(self, item, chance):
        ids = [other.id for other in self.session.visible]
        others = [id for id in ids if id != item.id]
        place = chance.randrange(len(ids))
        if place == ids.index(item.id):
            return
        self.do("move", item.id, before := [*others, None][place])
        order = [other.id for other in self.session.visible]
        place = order.index(item.id)
        assert [*order, None][place + 1] == before
        for (_, kind), promise in self.promises.standing.items():
            if kind == "order":
                promise.value = [id for id in promise.value if id != item.id]
        self.promise(item, "order", order[max(0, place - 1) : place + 2], rf"#{item.id}\b")

    def delete(self, item, chance):
        name = name_in(item.text)
        never_told = (name, "added") in self.promises.untold
        self.do("delete", item.id)
        self.promises.withdraw(name)
        self.promise(item, "deleted", item.status, None if never_told else rf"Deleted #{item.id}\b")

    def hold(self, item, chance):
        if not item.finished and item.id not in self.session.todo.holds:
            again = (name_in(item.text), "release") in self.promises.untold
            self.do("hold", item.id)
            self.promises.withdraw(name_in(item.text), "release")
            statuses = {item.status, self.session.find(name_in(item.text)).status}
            self.promise(item, "hold", statuses, None if again else rf"hold on #{item.id}\b")

    def release(self, item, chance):
        if item.id in self.session.todo.holds:
            self.do("release", item.id)
            self.promises.withdraw(name_in(item.text), "hold")
            self.promise(item, "release", None, None)
