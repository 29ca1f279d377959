import type { ComponentChildren } from "preact";
import type { Reply, Status } from "../wire";
import { classes, number, statusName } from "./words";

const ICONS = {
  chevron: "M6 4l4 4-4 4",
  up: "M4.5 10L8 6.5l3.5 3.5",
  down: "M4.5 6.5L8 10l3.5-3.5",
  undo: "M6 3.5L3 6.5l3 3M3 6.5h6.5a3 3 0 010 6H7",
  redo: "M12.5 8.5A4.5 4.5 0 1111.6 5.3M12 2.5v3H9",
  pause: "M6 4v8M10 4v8",
  play: "M5.5 4v8L12 8z",
  stop: "M4.5 4.5h7v7h-7z",
  hold: "M4.5 13.5V3H12l-2 2.7 2 2.8H4.5",
  release: "M4.5 13.5V6M6.5 3H12l-2 2.7 2 2.8M2.5 2.5l11 11",
  read: "M1.5 8.5l3 3 6-7M8 11l.5.5 6-7",
  message: "M3 3.5h10v7H7.5L5 13v-2.5H3z",
  add: "M8 4v8M4 8h8",
  find: "M7 3a4 4 0 100 8 4 4 0 000-8M10 10l3 3",
  report: "M4 2.5h5.5L12 5v8.5H4zM6.3 8h3.4M6.3 10.5h3.4",
  note: "M3.5 4.5h9M3.5 8h9M3.5 11.5h5",
  grip: "M6 4h.01M10 4h.01M6 8h.01M10 8h.01M6 12h.01M10 12h.01",
  history: "M8 5v3l2 1.5M8 2.5a5.5 5.5 0 100 11 5.5 5.5 0 000-11",
  close: "M4.5 4.5l7 7M11.5 4.5l-7 7",
};

export const Icon = ({ name }: { name: keyof typeof ICONS }) => (
  <svg class={`tw-icon tw-icon-${name}`} viewBox="0 0 16 16" aria-hidden="true">
    <path d={ICONS[name]} />
  </svg>
);

const CIRCLE = "M8 2a6 6 0 100 12A6 6 0 008 2z";
/** An outline and a sign: each status can be told from its shape alone. */
const SHAPES: Record<Status, [string, string?]> = {
  pending: [CIRCLE],
  in_progress: [CIRCLE, "M8 4.5a3.5 3.5 0 010 7z"],
  completed: [CIRCLE, "M5.3 8.2l1.9 1.9 3.5-3.9"],
  blocked: ["M5.5 2h5L14 5.5v5L10.5 14h-5L2 10.5v-5z", "M8 5v3.4M8 11h.01"],
  skipped: [CIRCLE, "M3.9 12.1l8.2-8.2"],
};

export const StatusIcon = ({ status = "pending" }: { status?: Status }) => (
  <svg class={`tw-status tw-status-${status}`} viewBox="0 0 16 16" aria-hidden="true">
    <path d={SHAPES[status][0]} />
    <path d={SHAPES[status][1]} />
  </svg>
);

export const StatusImage = ({ status }: { status?: Status }) => (
  <span class="tw-circle" role="img" aria-label={statusName(status)}>
    <StatusIcon status={status} />
  </span>
);

export const ProgressBar = ({
  label,
  done,
  total,
}: {
  label: string;
  done: number;
  total: number;
}) => (
  <span
    class="tw-progress"
    role="progressbar"
    aria-label={label}
    aria-valuenow={done}
    aria-valuemax={total}
  >
    <span style={{ width: `${(100 * done) / total}%` }} />
  </span>
);

/** The last line of a list that was cut short. */
export const more = (left = 0) =>
  left > 0 && <span class="tw-muted tw-rest">and {number(left)} more</span>;

/** Stands in for what Python was asked for. */
export const pending = (reply?: Partial<Reply>) => (
  <p class="tw-empty">{reply?.error ?? "Loading…"}</p>
);

export interface ButtonProps {
  onClick(): void;
  children?: ComponentChildren;
  kind?: "primary" | "plain" | "quiet";
  /** With an icon, `label` is the button's name. */
  icon?: keyof typeof ICONS;
  label?: string;
  disabled?: boolean;
  class?: string;
  id?: string;
  title?: string;
  "aria-describedby"?: string;
  "aria-expanded"?: boolean;
  "aria-haspopup"?: "dialog";
}

/** The second click of a double click may land on the next row, or answer the next question. */
export const isRepeat = (event: MouseEvent) => event.detail > 1;

/** Disabled by ARIA alone, so that it keeps the focus. */
export function Button(props: ButtonProps) {
  const { onClick, children, kind = "quiet", icon, label, disabled, ...rest } = props;
  return (
    <button
      type="button"
      title={label}
      aria-label={label}
      aria-disabled={disabled || undefined}
      {...rest}
      class={classes(`tw-button tw-${kind}`, icon && !children && "tw-square", props.class)}
      onClick={(event) => disabled || isRepeat(event) || onClick()}
    >
      {icon && <Icon name={icon} />}
      {children}
    </button>
  );
}

interface BarProps {
  tone?: "ask" | "warn" | "error";
  message: ComponentChildren;
  /** Goes between the message and the buttons. */
  detail?: ComponentChildren;
  /** The buttons. */
  children?: ComponentChildren;
}

export const Bar = ({ tone, message, detail, children }: BarProps) => (
  <div class={`tw-bar tw-${tone ?? "muted"}`} role={tone === "error" ? "alert" : undefined}>
    <span class="tw-message">{message}</span>
    {detail}
    {children && <span class="tw-buttons">{children}</span>}
  </div>
);
