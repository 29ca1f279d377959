"""Print the JSON schema of the wire models, from which `npm run build` makes js/src/wire.ts."""

import json

from pydantic import BaseModel
from pydantic.json_schema import GenerateJsonSchema

from todo_widget.core.requests import EditRequest
from todo_widget.wire.replies import Reply
from todo_widget.wire.to_browser import Patch, Snapshot
from todo_widget.wire.to_python import Action, BrowserMessage, Query


class Wire(BaseModel, extra="forbid", use_attribute_docstrings=True):
    snapshot: Snapshot
    patch: Patch
    reply: Reply
    message: BrowserMessage
    edit: EditRequest
    action: Action
    query: Query


class UntitledFields(GenerateJsonSchema):
    """A field with a title would become a TypeScript type of its own."""

    def field_title_should_be_set(self, schema: object) -> bool:
        return False


if __name__ == "__main__":
    print(json.dumps(Wire.model_json_schema(schema_generator=UntitledFields)))
