import { isTooLong } from "../state/limits";
import { classes } from "./words";

interface Props {
  id: string;
  label: string;
  value: string;
  placeholder?: string;
  class?: string;
  onInput(value: string): void;
  /** Gets the whole value, in place of `onInput`, when a paste gives it several lines. */
  onLines?(value: string, pasted?: string): void;
  /** Without it, Enter breaks the line. So does Shift+Enter, where lines are not items. */
  onEnter?(): void;
  onFocus?(): void;
  onBlur?(): void;
}

/** Safari ends a composition before the key that ended it arrives, with code 229. */
export const isComposing = (event: KeyboardEvent) => event.isComposing || event.keyCode === 229;

/** A text box that wraps. An unseen copy of its text gives it its height, with no measuring. */
export function Field({ id, label, value, placeholder, onInput, onLines, ...props }: Props) {
  // Left to the browser, the paste would enter its undo history, which knows nothing of new rows.
  const onPaste = (event: ClipboardEvent) => {
    const pasted = event.clipboardData?.getData("text/plain");
    if (!onLines || !pasted?.includes("\n")) return;
    event.preventDefault();
    const { selectionStart, selectionEnd } = event.currentTarget as HTMLTextAreaElement;
    onLines(value.slice(0, selectionStart) + pasted + value.slice(selectionEnd), pasted);
  };
  return (
    <div class={classes("tw-field", props.class)} data-value={value}>
      <textarea
        id={id}
        rows={1}
        dir="auto"
        data-jp-suppress-context-menu
        aria-label={label}
        aria-invalid={isTooLong(value) || undefined}
        placeholder={placeholder}
        value={value}
        onFocus={props.onFocus}
        onBlur={props.onBlur}
        onPaste={onPaste}
        onInput={({ currentTarget: { value } }) =>
          onLines && value.includes("\n") ? onLines(value) : onInput(value)
        }
        onKeyDown={(event) => {
          if (event.key !== "Enter" || !props.onEnter || isComposing(event)) return;
          if (event.shiftKey && !onLines) return;
          // In a row, Ctrl+Enter is the list's Save.
          if (onLines && (event.ctrlKey || event.metaKey)) return;
          event.preventDefault();
          props.onEnter();
        }}
      />
    </div>
  );
}
