"""A person edits in the widget while another process edits the Markdown file."""

from playwright.sync_api import expect

from tests.documents.helpers import SAMPLE, save_by_rename, ticked, until

from .person import show_list


def test_the_view_follows_the_file_and_the_persons_edits_hold(notebook, tmp_path):
    file = tmp_path / "tasks.md"
    file.write_bytes(SAMPLE)
    person = show_list(notebook, None, sync=str(file))
    expect(person.view).to_contain_text("2/6")

    # This process is the agent. The person is in the middle of typing when it saves.
    person.press("Edit")
    person.view.get_by_role("textbox", name="New todo").fill("Ask Legal")
    file.write_bytes(ticked(SAMPLE, "T002b"))
    expect(person.view).to_contain_text("3/6")
    person.press("+ Add Todo")
    person.press("Save")
    expect(person.row("Ask Legal")).to_contain_text("#7")
    person.rename("T003 Fit a baseline", "T003 Fit a forest")
    edited = SAMPLE.replace(b"a baseline", b"a forest")
    edited = edited.replace(b"it up\n", b"it up\n3. [ ] Ask Legal\n")
    until(lambda: file.read_bytes() == ticked(edited, "T002b"))

    save_by_rename(file, ticked(SAMPLE, "T002", "T002b"))  # From its old copy.
    expect(person.view).to_contain_text("4/7")
    until(lambda: file.read_bytes() == ticked(edited, "T002", "T002b"))
    expect(person.row("T003 Fit a forest")).to_be_visible()
    expect(person.row("Ask Legal")).to_be_visible()

    whole = file.read_bytes()
    file.write_bytes(whole + b"<<<<<<< HEAD\n")
    expect(person.view).to_contain_text("merge conflict")
    file.write_bytes(whole)
    expect(person.view).not_to_contain_text("merge conflict")
    assert notebook.errors == []
