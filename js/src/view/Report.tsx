import { useRef, useState } from "preact/hooks";
import type { Editor } from "../state/editor";
import { Button, pending } from "./controls";
import { useReply } from "./hooks";

/** A task as Markdown: by default the current one. */
export function Report({ editor, task }: { editor: Editor; task?: number }) {
  const { revision, acts } = editor.list;
  const reply = useReply(
    editor,
    { what: "report", task },
    task ?? `${revision} ${acts.at(-1)?.number}`,
  );
  const box = useRef<HTMLTextAreaElement>(null);
  const [copied, setCopied] = useState<string | false>();
  const report = reply?.report;
  if (!report) return pending(reply);
  // navigator.clipboard is missing on plain http.
  const copy = () => {
    box.current?.select();
    setCopied(document.execCommand("copy") && report);
  };
  return (
    <div class="tw-changes">
      <div class="tw-entry">
        <span class="tw-message tw-muted" role="status">
          {copied === report ? "Copied" : "This task as Markdown"}
        </span>
        <Button onClick={copy}>Copy</Button>
      </div>
      <textarea
        ref={box}
        class="tw-report"
        aria-label="Markdown"
        readonly
        rows={10}
        value={report}
      />
    </div>
  );
}
