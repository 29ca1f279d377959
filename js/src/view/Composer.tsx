import type { ComponentChildren } from "preact";
import type { Box } from "../state/typed";
import { Button } from "./controls";
import { Field } from "./Field";
import type { PartProps } from "./props";

interface Props extends PartProps {
  box: Box;
  label: string;
  placeholder?: string;
  /** The name of the button, which shows once there are words to send. */
  button: string;
  /** Whether it can be sent with no words. */
  optional?: boolean;
  send(text: string): void;
  children?: ComponentChildren;
}

/** A box for words to the agent. Enter sends them, and Shift+Enter breaks the line. */
export function Composer({ editor, focus, box, label, optional, ...props }: Props) {
  const value = editor.typed[box] ?? "";
  const ready = optional || value.trim();
  const send = () => ready && props.send(value.trim());
  return (
    <div class={`tw-composer tw-for-${box}`}>
      <Field
        id={focus.id(box)}
        label={label}
        placeholder={props.placeholder ?? label}
        value={value}
        onInput={(text) => editor.type({ [box]: text })}
        onEnter={send}
      />
      {ready && (
        <Button kind="primary" onClick={send}>
          {props.button}
        </Button>
      )}
      {props.children}
    </div>
  );
}
