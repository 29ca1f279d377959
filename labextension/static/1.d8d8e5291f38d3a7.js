"use strict";(self.rspackChunktodo_widget=self.rspackChunktodo_widget||[]).push([[1],{35(e,t,n){var i=n(26),r=n.n(i),o=n(27),a=(n.n(o))()(r());a.push([e.id,`.tw-bar {
  display: flex;
  flex-wrap: wrap;
  align-items: center;
  justify-content: flex-end;
  gap: 6px;
  padding: 5px 6px 5px 10px;
  border-top: 1px solid var(--tw-rule);
  background: color-mix(in srgb, var(--tw-tone, var(--tw-bg)) 9%, var(--tw-bg));

  > .tw-field {
    flex: 999 1 240px;
    margin-block: -1px;
  }

  > .tw-steps {
    order: 1;
  }

  &:has(> .tw-field) > .tw-message {
    flex-basis: auto;
    padding-inline-end: 6px;
  }

  &.tw-muted > .tw-message {
    font-size: 12px;
  }

  q {
    font-weight: 500;
  }
}

.tw-message {
  flex: 1 1 150px;
  min-width: 0;
  overflow-wrap: anywhere;

  q {
    margin-inline-start: 3px;
  }
}

.tw-buttons {
  display: flex;
  flex-wrap: wrap;
  justify-content: end;
  gap: 6px;
}

.tw-steps {
  display: grid;
  flex-basis: 100%;
  grid-template-columns: auto minmax(0, 1fr);
  justify-items: start;
  gap: 0 10px;
  overflow-wrap: anywhere;
}

.tw-rest {
  grid-column: 2;
}

.tw-changes {
  max-height: 300px;
  overflow: hidden auto;
  border-top: 1px solid var(--tw-rule);
  padding-bottom: 6px;
  background: color-mix(in srgb, var(--tw-fg) 2.5%, var(--tw-bg));
  font-size: 12px;
  scrollbar-width: thin;

  .tw-time {
    margin-inline-start: 4px;
    font-size: 11px;
  }

  .tw-steps {
    grid-template-columns: 72px minmax(0, 1fr);
    margin: 0 10px 4px;
    border-left: 2px solid var(--tw-rule);
    padding-left: 8px;
    line-height: 18px;
  }
}

.tw-entry {
  display: flex;
  align-items: center;
  min-height: 24px;
  padding: 0 6px 0 10px;

  &:empty {
    display: none;
  }

  .tw-message {
    text-align: left;
  }

  .tw-button {
    color: var(--tw-link);
  }
}

.tw-report {
  display: block;
  width: 100%;
  padding: 0 10px;
  border: 0;
  background: none;
  color: inherit;
  font: 12px / 18px var(--jp-code-font-family, monospace);
  resize: none;
}

.tw-tasks:not(:empty) {
  max-height: 400px;
  overflow: hidden auto;
  border-bottom: 1px solid var(--tw-rule);
  padding: 2px 0;
}
`,""]),n.d(t,{},{A:a})},31(e,t,n){var i=n(26),r=n.n(i),o=n(27),a=(n.n(o))()(r());a.push([e.id,`/* Colours come from JupyterLab, then marimo, then plain defaults. The rest are mixed from them. */
.tw-root {
  --tw-bg: var(--jp-layout-color1, var(--background, #fff));
  --tw-fg: var(--jp-ui-font-color1, var(--foreground, #212121));
  --tw-accent: var(--jp-brand-color1, var(--primary, #1976d2));
  --tw-green: #388e3c;
  --tw-yellow: #eba400;
  --tw-red: #d93a35;
  --tw-muted: color-mix(in srgb, var(--tw-fg) 72%, var(--tw-bg));
  --tw-faint: color-mix(in srgb, var(--tw-fg) 52%, var(--tw-bg));
  --tw-edge: color-mix(in srgb, var(--tw-fg) 24%, var(--tw-bg));
  --tw-rule: color-mix(in srgb, var(--tw-fg) 13%, var(--tw-bg));
  --tw-wash: color-mix(in srgb, var(--tw-fg) 5%, transparent);
  --tw-link: color-mix(in srgb, var(--tw-accent) 75%, var(--tw-fg));
  max-width: 760px;
  color: var(--tw-fg);
  font: var(--jp-ui-font-size1, 13px) / 20px var(--jp-ui-font-family, system-ui, sans-serif);
  text-align: start;
  container-type: inline-size;
  /* Or it would have no width at all in a box that fits its content, such as an HBox. */
  contain-intrinsic-inline-size: 320px;
}

.tw-root *,
.tw-root ::after {
  box-sizing: border-box;
}

.tw-root :focus-visible {
  outline: 2px solid var(--tw-accent);
  outline-offset: -2px;
}

.tw-card {
  margin: 2px 0 4px;
  overflow: clip;
  border: 1px solid var(--tw-rule);
  border-radius: 4px;
  background: var(--tw-bg);
}

.tw-root {
  b {
    font-weight: 600;
  }

  code {
    padding: 0 3px;
    border-radius: 3px;
    background: var(--tw-wash);
    font: 0.92em var(--jp-code-font-family, monospace);
  }

  a,
  .tw-link {
    color: var(--tw-link);
  }

  a {
    text-decoration: underline;
  }
}

.tw-muted,
.tw-root del {
  color: var(--tw-muted);
}

/* The copy for saved notebooks, which Python displays after the widget. */
.jp-OutputArea-child:has(.tw-root) + .jp-OutputArea-child:has(.tw-saved) {
  display: none;
}

/* It shows until the view is drawn, as when its cell is moved, and the notebook scrolls by that. */
.jp-OutputArea-child .tw-saved {
  max-height: 320px;
  overflow: auto;
}

@media (prefers-reduced-motion: reduce) {
  .tw-root *,
  .tw-root ::backdrop {
    /* biome-ignore lint/complexity/noImportantStyles: it must beat every transition */
    transition: none !important;
  }
}
`,""]),n.d(t,{},{A:a})},32(e,t,n){var i=n(26),r=n.n(i),o=n(27),a=(n.n(o))()(r());a.push([e.id,`.tw-icon,
.tw-status {
  flex: none;
  width: 16px;
  height: 16px;
  fill: none;
  stroke: currentColor;
  stroke-width: 1.4;
  stroke-linecap: round;
  stroke-linejoin: round;
}

.tw-icon-play,
.tw-icon-stop {
  fill: currentColor;
}

.tw-icon-grip,
.tw-icon-pause {
  stroke-width: 2;
}

.tw-status {
  color: var(--tw-faint);
}

.tw-status-in_progress {
  color: var(--tw-yellow);

  :last-child {
    fill: currentColor;
    stroke: none;
  }
}

/* Full while the agent is at work, and half full once it has stopped. */
.tw-busy .tw-status-in_progress {
  fill: currentColor;
}

.tw-status-completed,
.tw-status-blocked {
  color: var(--tw-green);
  fill: currentColor;

  :last-child {
    fill: none;
    stroke: #fff;
    stroke-width: 1.6;
  }
}

.tw-status-blocked {
  color: var(--tw-red);
}

.tw-button,
.tw-circle {
  display: inline-flex;
  flex: none;
  align-items: center;
  justify-content: center;
  gap: 6px;
  height: 24px;
  margin: 0;
  padding: 0 8px;
  border: 1px solid transparent;
  border-radius: 3px;
  background: none;
  color: var(--tw-fg);
  font: inherit;
  white-space: nowrap;
}

.tw-root button {
  cursor: pointer;

  &[aria-disabled] {
    cursor: default;
  }
}

.tw-button[aria-disabled] {
  opacity: 0.5;
}

.tw-square,
.tw-circle {
  width: 24px;
  padding: 0;
  color: var(--tw-muted);
}

.tw-plain,
.tw-primary:not(.tw-square) {
  padding: 0 12px;
}

.tw-plain {
  border-color: var(--tw-edge);
  background: var(--tw-bg);
}

.tw-primary {
  background: color-mix(in srgb, var(--tw-accent) 88%, var(--tw-fg));
  color: var(--tw-bg);
  font-weight: 500;

  .tw-root &:focus-visible {
    outline-offset: 1px;
  }
}

.tw-button:hover:not([aria-disabled]),
.tw-actions [aria-expanded="true"] {
  box-shadow: inset 0 0 0 99px color-mix(in srgb, var(--tw-fg) 8%, transparent);
}

.tw-ask,
.tw-staged,
.tw-applied {
  --tw-tone: var(--tw-accent);
}

.tw-warn {
  --tw-tone: var(--tw-yellow);
}

.tw-error {
  --tw-tone: var(--tw-red);
}

.tw-read {
  --tw-tone: var(--tw-green);
}

.tw-tag {
  flex: none;
  padding: 0 6px;
  border-radius: 9px;
  background: color-mix(in srgb, var(--tw-tone, var(--tw-faint)) 16%, var(--tw-bg));
  color: color-mix(in srgb, var(--tw-tone, var(--tw-faint)) 40%, var(--tw-fg));
  font-size: 11px;
  line-height: 18px;
  white-space: nowrap;
}

/* A quiet pair of ticks. Its words show while the agent works, where there is room. */
.tw-read {
  display: flex;
  align-items: center;
  padding: 0 4px;
  background: none;

  span {
    width: 1px;
    overflow: hidden;
  }

  @container (min-width: 441px) {
    :is(.tw-busy, .tw-entry) & span {
      width: auto;
    }
  }

  svg {
    margin-right: 3px;
  }
}

.tw-field {
  display: grid;
  grid-template-columns: minmax(0, 1fr);

  &::after {
    content: attr(data-value) " ";
    visibility: hidden;
  }

  &::after,
  textarea {
    grid-area: 1 / 1;
    margin: 0;
    padding: 2px 6px;
    border: 1px solid var(--tw-rule);
    font: inherit;
    white-space: pre-wrap;
    overflow-wrap: anywhere;
  }

  textarea {
    overflow: hidden;
    border-radius: 3px;
    background: var(--tw-bg);
    color: inherit;
    resize: none;

    &:focus-visible {
      outline-width: 1px;
      outline-offset: -1px;
    }

    &[aria-invalid] {
      border-color: var(--tw-red);
      outline-color: var(--tw-red);
    }

    &::placeholder {
      overflow: hidden;
      color: var(--tw-muted);
      text-overflow: ellipsis;
      white-space: nowrap;
    }
  }
}

.tw-select {
  position: relative;
  display: flex;
  align-items: center;

  svg {
    position: absolute;
    left: 6px;
    pointer-events: none;
  }

  .tw-icon {
    right: 3px;
    left: auto;
    color: var(--tw-muted);
  }

  select {
    width: 120px;
    height: 26px;
    padding: 0 18px 0 27px;
    border: 1px solid var(--tw-rule);
    border-radius: 3px;
    background: var(--tw-bg);
    color: var(--tw-fg);
    font: inherit;
    appearance: none;
  }
}
`,""]),n.d(t,{},{A:a})},37(e,t,n){var i=n(26),r=n.n(i),o=n(27),a=(n.n(o))()(r());a.push([e.id,`.tw-dialog {
  --width: min(var(--w), 100vw - 24px);
  --top: max(12px, min(var(--y), 100vh - var(--h) - 12px));
  position: fixed;
  top: var(--top);
  left: min(var(--x), 100vw - var(--width) - 12px);
  width: var(--width);
  max-height: min(460px, 100vh - var(--top) - 12px);
  flex-direction: column;
  max-width: none;
  margin: 0;
  padding: 0;
  overflow: hidden;
  border: 1px solid var(--tw-edge);
  border-radius: 4px;
  background: var(--tw-bg);
  color: var(--tw-fg);
  box-shadow: 0 8px 32px #0004;

  &,
  &::backdrop {
    opacity: 0;
    transition:
      opacity 0.15s,
      display 0.15s allow-discrete,
      overlay 0.15s allow-discrete;
  }

  &::backdrop {
    background: #0003;
  }

  &[open] {
    display: flex;
  }

  &[open],
  &[open]::backdrop {
    opacity: 1;
  }

  > .tw-rows {
    display: flex;
    flex-direction: column;
    min-height: 0;
    overflow-y: auto;
  }
}

@starting-style {
  .tw-dialog[open],
  .tw-dialog[open]::backdrop {
    opacity: 0;
  }
}
`,""]),n.d(t,{},{A:a})},33(e,t,n){var i=n(26),r=n.n(i),o=n(27),a=(n.n(o))()(r());a.push([e.id,`.tw-header {
  display: flex;
  flex: none;
  align-items: center;
  gap: 10px;
  min-height: 34px;
  padding: 0 6px;
  cursor: pointer;
  user-select: none;

  > :first-child {
    margin-inline-end: -6px;
  }
}

.tw-icon-chevron {
  transition: rotate 0.15s;
}

[aria-expanded="true"] > .tw-icon-chevron,
.tw-dialog > .tw-header .tw-icon-chevron {
  rotate: 90deg;
}

.tw-title,
.tw-name,
.tw-current span {
  overflow: hidden;
  text-overflow: ellipsis;
  white-space: nowrap;
}

.tw-title {
  max-width: 40%;
  font-weight: 600;
}

.tw-progress {
  display: flex;
  flex: none;
  width: 64px;
  height: 4px;
  overflow: hidden;
  border-radius: 2px;
  background: var(--tw-rule);

  span {
    background: var(--tw-green);
    transition: width 0.2s;
  }
}

.tw-count,
.tw-time,
.tw-change {
  color: var(--tw-muted);
  font-size: 12px;
  font-variant-numeric: tabular-nums;
  white-space: nowrap;
}

.tw-current {
  display: flex;
  flex: 1;
  align-items: center;
  gap: 6px;
  min-width: 0;
  overflow: hidden;
  color: var(--tw-muted);
}

.tw-actions {
  display: flex;
  justify-content: end;
  gap: 2px;
  margin-inline-start: auto;
}

/* As narrow as a button until it is used. */
.tw-find {
  position: relative;
  display: flex;
  align-items: center;
  color: var(--tw-muted);

  svg {
    position: absolute;
    left: 4px;
    pointer-events: none;
  }

  input {
    width: 24px;
    height: 24px;
    padding: 0 0 0 24px;
    border: 0;
    border-radius: 3px;
    background: none;
    color: var(--tw-fg);
    font: inherit;
    cursor: pointer;

    &:is(:focus, :not(:placeholder-shown)) {
      width: min(150px, 100cqw - 182px);
      background: var(--tw-wash);
      cursor: text;
    }
  }
}

.tw-mode {
  padding-inline: 6px;
  color: var(--tw-muted);
  line-height: 24px;
  cursor: default;
}

.tw-fold {
  display: grid;
  grid-template: 1fr / minmax(0, 1fr);
  transition:
    grid-template-rows 0.18s,
    visibility 0.18s;

  > div {
    min-height: 0;
    overflow: clip;
  }
}

.tw-folded > .tw-fold {
  grid-template-rows: 0fr;
  visibility: hidden;
}

@container (max-width: 440px) {
  .tw-header {
    flex-wrap: wrap;
    gap: 0 8px;
    padding-block: 5px;

    > :first-child {
      margin-inline-end: -4px;
    }
  }

  .tw-title {
    flex: 1;
    max-width: none;
  }

  .tw-progress {
    width: 32px;
  }

  /* Breaks the line. */
  .tw-header::after {
    content: "";
    flex-basis: 100%;
  }

  .tw-header > .tw-tag,
  .tw-actions {
    order: 1;
  }

  .tw-actions {
    flex: 1 0 auto;
    flex-wrap: wrap;
    gap: 0;
    max-width: 100%;
  }

  .tw-find:not(:has(:placeholder-shown)) {
    order: 1;
    width: 100cqw;

    input {
      flex: 1;
    }
  }

  .tw-current {
    order: 2;
    flex-basis: 100%;
    gap: 8px;
    padding-inline: 4px;
  }

  /* The open list shows both just below. */
  :not(.tw-folded) > .tw-header > :is(.tw-current, .tw-error),
  .tw-current:not(:has(svg)) {
    display: none;
  }

  /* A subtask has few enough controls for one line. */
  .tw-subtask > .tw-header {
    > .tw-actions {
      flex: none;
      order: 0;
    }

    > .tw-progress {
      display: none;
    }
  }
}
`,""]),n.d(t,{},{A:a})},29(e,t,n){var i=n(26),r=n.n(i),o=n(27),a=n.n(o),s=n(30),l=n(38),d=a()(r());d.i(s.A),d.i(l.A),d.push([e.id,`
`,""]),n.d(t,{},{A:d})},38(e,t,n){var i=n(26),r=n.n(i),o=n(27),a=(n.n(o))()(r());a.push([e.id,`/* A sidebar draws the frame and has more height. The widget's bundle leaves this file out. */
.tw-in-panel {
  max-width: none;

  .tw-card {
    margin: 0;
    border: 0;
    border-radius: 0;
  }

  .tw-bounded {
    max-height: min(620px, 60vh);
  }

  .tw-header :is(.tw-on-hover, .tw-run) {
    opacity: 1;
  }

  .tw-header .tw-run[aria-disabled] {
    opacity: 0.5;
  }
}
`,""]),n.d(t,{},{A:a})},34(e,t,n){var i=n(26),r=n.n(i),o=n(27),a=(n.n(o))()(r());a.push([e.id,`.tw-rows {
  border-top: 1px solid var(--tw-rule);
  padding: 4px 0;

  &:empty {
    display: none;
  }
}

.tw-scroller {
  position: relative;

  > ul {
    margin: 0;
    padding: 0;
    list-style: none;
  }
}

/* Scroller.tsx keeps the scroll in place itself. */
.tw-bounded {
  max-height: min(420px, 60vh);
  overflow: hidden auto;
  overflow-anchor: none;
  scrollbar-width: thin;
}

.tw-row {
  position: relative;
  display: flow-root;
}

.tw-line {
  position: relative;
  display: flex;
  align-items: flex-start;
  gap: 4px;
  padding: 1px 6px;

  &:hover {
    background: var(--tw-wash);
  }

  @container (max-width: 440px) {
    flex-wrap: wrap;
    row-gap: 0;
  }
}

.tw-body {
  flex: 1 1 120px;
  min-width: 0;
  padding: 2px 0;

  /* A quick edit leaves the text where it was. */
  > .tw-field {
    margin: -3px 0 -3px -7px;
  }
}

/* Right-to-left text starts by its circle too, and its lines still end flush right. */
.tw-words,
.tw-body > .tw-note:not(.tw-field) {
  display: block;
  width: fit-content;
  white-space: pre-wrap;
  overflow-wrap: anywhere;
}

.tw-id {
  color: var(--tw-muted);
  margin-inline: 2px;
  font-size: 10px;
  line-height: 1;
  white-space: nowrap;
}

.tw-note {
  color: var(--tw-muted);
  font-size: 12px;
  line-height: 18px;
}

[aria-current] > .tw-line .tw-text {
  font-weight: 500;
}

.tw-row:is([data-status="completed"], [data-status="skipped"], .tw-removed) > .tw-line .tw-text {
  color: var(--tw-muted);
}

.tw-removed > .tw-line {
  .tw-text {
    text-decoration: line-through;
  }

  .tw-status {
    stroke-dasharray: 1 2.77;
  }
}

.tw-line[data-change] {
  --tw-diff: var(--tw-accent);
  background: color-mix(in srgb, var(--tw-diff) 8%, var(--tw-bg));
  box-shadow: inset 2px 0 var(--tw-diff);

  &[data-change="add"] {
    --tw-diff: var(--tw-green);
  }

  &[data-change="delete"] {
    --tw-diff: var(--tw-red);
  }
}

.tw-meta {
  display: flex;
  align-items: center;
  justify-content: flex-end;
  gap: 4px;
  min-height: 24px;
  margin-inline-start: auto;
}

.tw-meta :is(.tw-time, .tw-change) {
  padding-inline-end: 4px;
  white-space: normal;
}

/* An idle list keeps these out of sight. */
.tw-on-hover,
.tw-run,
.tw-disclose svg {
  opacity: 0;

  .tw-line:is(:hover, :focus-within) &,
  .tw-card:is(:hover, :focus-within) .tw-header &,
  :is(.tw-busy, .tw-steered) &.tw-run,
  [aria-expanded="true"] > & {
    opacity: 1;
  }

  @media (hover: none) {
    opacity: 0.7;
  }
}

.tw-disclose {
  gap: 0;
  padding: 0;
  color: var(--tw-faint);
}

@container (max-width: 440px) {
  .tw-age {
    display: none;
  }

  /* Over the end of the text, which would otherwise wrap around an unseen button. */
  @media (hover: hover) {
    .tw-meta > .tw-on-hover {
      position: relative;
      margin-left: -28px;
      background: var(--tw-bg);
    }
  }
}

.tw-counted {
  display: flex;
  flex-wrap: wrap;
  align-items: center;
  gap: 0 8px;
}

.tw-activity {
  margin: 0 10px 4px 17px;
  border-left: 1px solid var(--tw-rule);
  padding-left: 16px;
  font-size: 12px;

  div {
    display: flex;
    flex-wrap: wrap;
    gap: 0 10px;
  }

  .tw-button {
    height: 20px;
    padding: 0;
  }
}

.tw-section {
  width: fit-content;
  padding: 6px 10px 0;
  color: var(--tw-muted);
  font-size: 11px;
  font-weight: 600;
  overflow-wrap: anywhere;
}

.tw-after-gap::before {
  content: "";
  display: block;
  margin: 4px 10px;
  border-top: 1px dashed var(--tw-edge);
}

.tw-more {
  justify-content: flex-start;
  gap: 8px;
  width: 100%;
  padding: 0 9px;
  border-radius: 0;
  color: var(--tw-muted);
  font-size: 12px;
}

.tw-empty {
  margin: 0;
  padding: 6px 10px 2px;
  color: var(--tw-muted);
}

.tw-subtask {
  margin: 0 0 2px 17px;
  border-left: 1px solid var(--tw-rule);
  padding-left: 6px;

  > .tw-header {
    min-height: 26px;
    font-size: 12px;
  }

  .tw-rows {
    border: 0;
    padding: 0;
  }
}

.tw-editing > .tw-scroller > ul > .tw-row > .tw-line {
  padding-block: 2px;

  &:not([data-change]) {
    background: none;
  }

  > .tw-body:has(.tw-field) {
    display: grid;
    gap: 2px;
    padding: 0;
  }

  .tw-field {
    margin: 0;
  }

  @container (max-width: 440px) {
    gap: 2px;
    padding-inline: 2px;

    select {
      width: 44px;
      padding-inline: 42px 0;
    }

    .tw-meta {
      flex-wrap: wrap;
      gap: 0;
      max-width: 92px;
    }
  }
}

.tw-root .tw-grip {
  height: 26px;
  color: var(--tw-faint);
  cursor: grab;
  touch-action: none;
}

.tw-dragged {
  background: color-mix(in srgb, var(--tw-accent) 12%, var(--tw-bg));
}

:is(.tw-drop-before, .tw-drop-after) > .tw-line::after {
  content: "";
  position: absolute;
  inset: 0 6px auto;
  border-top: 2px solid var(--tw-accent);
}

.tw-drop-after > .tw-line::after {
  inset: auto 6px 0;
}
`,""]),n.d(t,{},{A:a})},36(e,t,n){var i=n(26),r=n.n(i),o=n(27),a=(n.n(o))()(r());a.push([e.id,`.tw-composer {
  display: flex;
  align-items: flex-start;
  gap: 4px;

  .tw-field {
    flex: 1;
  }

  .tw-button {
    height: 26px;
  }

  textarea {
    /* Save and Cancel come into view with it. */
    scroll-margin-bottom: 48px;
  }
}

/* Two boxes that look like plain hints until they are used. */
.tw-foot {
  display: flex;
  flex-wrap: wrap;

  > .tw-composer {
    flex: 1 1 220px;
    padding: 3px 6px 3px 3px;
    border-top: 1px solid var(--tw-rule);
  }

  textarea:placeholder-shown:not(:hover, :focus) {
    border-color: transparent;
  }

  &.tw-editing > * {
    flex-basis: 100%;
  }
}

.tw-composer > svg {
  order: -1;
  margin: 5px -3px 0 7px;
  color: var(--tw-muted);
}

.tw-for-comment {
  padding: 2px 6px 4px 27px;
}

.tw-options {
  display: flex;
  flex-basis: 100%;
  flex-wrap: wrap;
  gap: 6px;

  > .tw-button {
    max-width: 100%;
    height: auto;
    padding-block: 2px;
    white-space: normal;
    overflow-wrap: anywhere;
  }

  > .tw-composer {
    flex: 1 1 200px;
  }
}

.tw-sent:not(:empty) {
  padding-bottom: 3px;
  color: var(--tw-muted);
  font-size: 12px;
}
`,""]),n.d(t,{},{A:a})},30(e,t,n){var i=n(26),r=n.n(i),o=n(27),a=n.n(o),s=n(31),l=n(32),d=n(33),c=n(34),p=n(35),h=n(36),u=n(37),w=a()(r());w.i(s.A),w.i(l.A),w.i(d.A),w.i(c.A),w.i(p.A),w.i(h.A),w.i(u.A),w.push([e.id,`
`,""]),n.d(t,{},{A:w})},28(e,t,n){let i,r;n.d(t,{Store:()=>t_,mount:()=>t$});var o=n(19),a=n.n(o),s=n(20),l=n.n(s),d=n(21),c=n.n(d),p=n(22),h=n.n(p),u=n(23),w=n.n(u),g=n(24),f=n.n(g),m=n(29),v={};v.styleTagTransform=f(),v.setAttributes=h(),v.insert=c().bind(null,"head"),v.domAPI=l(),v.insertStyleElement=w(),a()(m.A,v),m.A&&m.A.locals&&m.A.locals;var x=n(39),b=n(40),y=n(16),k=n(41),Y=n(9),C=n(8);let M=e=>({only:e,entries:{},places:[],added:0,undo:[]}),T=(e=M())=>({...e,entries:{...e.entries},places:[...e.places],undo:[...e.undo]});function $(e,t){let n=Object.values(t.entries),i=Y.$(n.length?e:[]),r=new Map,o=[];for(let{was:e,near:t,fields:a}of n){let n=i.get(e.id);n||o.push(t);let s=n&&!n.removed?n:{...e,dropped:e.id>0};r.set(e.id,{...s,...a})}return Y.F(e,r,[...o,...t.places])}let A=(e,t,n)=>({id:e,after:t?.id??0,before:n?.id??0});function _(e,t,n,i={}){let r=t.indexOf(n),o=A(n.id,t[r-1],t[r+1]),a=e.entries[n.id]??{was:n,near:o,fields:{}};e.entries[n.id]={...a,fields:{...a.fields,...i}}}function E(e,t){e.undo.push(t),e.typedLast=!1}function S(e){for(let[t,n]of e.undo.pop()??[]){let i=e.entries[t];i&&(e.entries[t]={...i,fields:{...i.fields,...n}})}}function L(e,t,n=0){let i=-++e.added;return e.entries[i]={was:{id:i,text:""},near:{id:i},fields:t},e.places.push({id:i,before:n}),i}function q(e,t){let n,i=Y.$(e.filter(e=>!e.removed&&!e.unborn)),r=$(e,t).filter(e=>!e.removed&&!(!e.text.trim()&&!(e.id<0&&e.user_note?.trim()))),o=Y.$(r),a=r.filter(e=>i.has(e.id)),s=[...i.keys()].filter(e=>o.has(e)),l=a.some((e,t)=>e.id!==s[t]),d=e=>{let n=t.entries[e];return!(!n||i.has(e))&&(e<0||n.was.provisional&&D(n.was,n.fields).length>0)},c=Y.$(t.places),p=e=>{let n=t.entries[e];return!(!n||i.has(e)||d(e))&&!n.was.provisional&&(c.has(e)||D(n.was,n.fields).length>0)},h=[],u=[];for(let e of r.toReversed()){let{id:t,text:r,status:o,user_note:a}=e,s=e.section??"";if(i.has(t)||p(t)){let e=i.get(t),r=l&&c.has(t)||s!==(e?.section??"");(!e||r)&&h.push({op:"move",id:t,before:n,section:s}),n=t}else if(d(t)){let e=a?.trim()||void 0;u.push({op:"add",text:r.trim(),status:o,note:e,before:n,section:s})}}let w=Object.values(t.entries).flatMap(({was:e,fields:t})=>{let{id:n}=e;return d(n)?[]:o.has(n)?D(i.get(n)??e,t):i.has(n)?[{op:"delete",id:n}]:[]});return[...h,...u.reverse(),...w]}function D(e,{text:t,status:n,user_note:i}){let{id:r}=e,o=[];return t&&t.trim()!==e.text&&o.push({op:"rename",id:r,text:t.trim()}),n&&n!==(e.status??"pending")&&o.push({op:"set_status",id:r,status:n}),"string"==typeof i&&i.trim()!==(e.user_note??"")&&o.push({op:"set_note",id:r,note:i.trim()||null}),o}function j(e,t,n){let i=Y.$(t.filter(e=>!e.removed));for(let r of n){let n="delete"===r.op?{removed:!0}:C.P(r),o="add"!==r.op&&i.get(r.id);if("add"===r.op)L(e,n,r.before&&i.get(r.before)?.id||0);else if(o)_(e,t,o,n),"move"===r.op&&e.places.push({id:o.id,before:r.before??0});else for(let n of C.m(r))L(e,{text:n,section:C.E(t)})}}let F=e=>e.length>2e3&&[...e.trim()].length>2e3,O=e=>new Blob([JSON.stringify(e)]).size>4194304?"At most 4 MB can be sent at once.":void 0;var I=n(7);let z=["message","feedback","answer","comment"],R=e=>e.draft||e.newTodo||z.some(t=>e[t]),H=e=>e.filter(Boolean).join("\n");function P({newTodo:e},t){let n=e?.trim();return n?[{op:"add",text:n,section:C.E(t)}]:[]}class B{store;list;batches;marks;proposed;holds;live;rows;constructor(e,t){this.store=e,this.list=t,this.batches=e.batches(t.key);let{rows:n,marks:i,proposed:r,holds:o}=C.L(t,this.batches);[this.live,this.marks,this.proposed,this.holds]=[n,i,r,o];let{draft:a}=this.typed;this.rows=a?$(n,a):n,this.editing&&(this.rows=this.rows.filter(e=>!e.removed))}get typed(){return this.store.typed(this.list.key)}get notices(){return this.store.notices(this.list.key)}get editing(){return!!this.typed.draft&&!this.typed.draft.only}sending(...e){return this.batches.findLast(({action:t})=>t&&e.includes(t.op))?.action?.op}type(e){this.store.type(this.list.key,e)}open(e){let t={...T(this.typed.draft),only:e?.id};e&&_(t,this.rows,e),this.type({draft:t})}change(e,t){let n=this.live.find(({id:t,removed:n})=>t===e.id&&!n);this.#e(i=>{if(_(i,this.rows,e,t),t){let r;n&&((r=i.entries[n.id]?.fields??{}).text===n.text&&delete r.text,r.user_note===(n.user_note??"")&&delete r.user_note,r.status===(n.status??"pending")&&delete r.status),t.removed?E(i,[[e.id,{removed:!1}]]):i.typedLast=!0}})}move(e,t,n){this.#e(i=>{var r;let o;r=this.rows,_(i,r,e,{section:n??""}),i.places.at(-1)?.id===e.id&&i.places.pop(),o=r.filter(t=>t.id!==e.id),i.places.push(A(e.id,o[t-1],o[t]))})}tick({id:e,status:t}){let{staged:n,items:i}=this.list,r=n.find(t=>t.id===e&&"status"===t.kind),o=r?.old??i.find(t=>t.id===e)?.status;this.send([{op:"set_status",id:e,status:"completed"===t?o&&"completed"!==o?o:"pending":"completed"}])}addNewTodo(){let e=P(this.typed,this.rows);if(this.editing)this.#e(t=>j(t,[],e));else if(!this.send(e))return;this.type({newTodo:""})}addPasted(e,t,n){if(n||this.editing)return void this.#e(i=>{var r,o,a,s;let l,d,c,p,h;r=this.rows,l=n?n.section??"":C.E(r),d=n&&r[r.indexOf(n)+1]?.id,c=n?(o=e,a=t,s=n.text.trim(),(h=o.findIndex(e=>e.text===s))>=0?h:a.includes(s)?o.findIndex(e=>e.text.includes(s)):0):-1,p=[],e.forEach((e,t)=>{if(n&&t===c){let t=C.P(e),o=Object.keys(t).map(e=>[e,n[e]]);p.unshift([n.id,Object.fromEntries(o)]),_(i,r,n,t)}else{let r=L(i,{section:l,...C.P(e)},t<c?n?.id:d);p.push([r,{removed:!0}])}}),E(i,p)});let i=C.E(this.rows),r=this.live.reduce((e,{id:t})=>Math.max(e,t),0);this.send(e.map(e=>({op:"add",section:i,...e})))&&this.store.notify(this.list.key,{pasted:{lastId:r,texts:e.map(e=>e.text)}})}undo(){let e=this.typed.draft?.undo.at(-1)?.[0]?.[0],{lastId:t=0,texts:n}=this.notices.pasted??{},i=new Set(n);if(this.editing)this.#e(S);else{let e=this.live.filter(e=>e.id>t&&"user"===e.added_by&&i.has(e.text));this.send(e.map(({id:e})=>({op:"delete",id:e})))}return e}edits(){let{typed:e}=this;if(!e.draft)return[];let t=this.editing?P(e,this.rows):[];return[...q(this.live,e.draft),...t]}save(e){let t=!this.notices.reading&&this.send(this.edits(),e);return t&&this.close(),t}close(){this.store.notify(this.list.key,{error:void 0}),this.type({draft:void 0,newTodo:this.editing?"":this.typed.newTodo})}sendWords(e,t,n=!1){let i=n?this.save(t):this.send([],t);return i&&this.type({[e]:""}),i}act(e){this.send([],e)}send(e,t){let{store:n,list:i}=this,r=function(e,t,n=""){let i=t=>e.filter(e=>e.op===t).length,r=[...e.flatMap(C.m),n].find(F);return r?`A text holds at most 2,000 characters. Shorten “${r.slice(0,30)}…”.`:t+i("add")-i("delete")>1e4?"A list holds at most 10,000 items.":O(e)}(e,i.items.length,C.H(t));return n.notify(i.key,{error:r,pasted:void 0}),!r&&(e.length||t)&&n.post({key:i.key,edits:e,action:t}),!r}#e(e){if(!this.typed.draft)return;let t=T(this.typed.draft);e(t),this.type({draft:t})}}function J(e,t){return I.x(e.snapshot,t).some(t=>I._(t)||R(e.typed(t.key))||e.notices(t.key).error)}let K=()=>k.W(e=>e+1,0)[1];function N(e,t){let n=K();k.v(()=>{if(!e||e<t()-1)return;let i=setTimeout(n,Math.max(50,1e3*(e-t())));return()=>clearTimeout(i)})}function W({store:e,list:t},n,i){let[r,o]=k.J();return k.e(()=>{let i=new AbortController;return e.ask(t.key,n,i.signal).then(o),()=>i.abort()},[i]),r}let U={pending:"Pending",in_progress:"In Progress",completed:"Completed",blocked:"Blocked",skipped:"Skipped"},V=e=>U[e??"pending"],G=e=>`${e}`.replace(/\B(?=(\d{3})+$)/g,","),Q=(e,t)=>`${G(e)} ${t}${1===e?"":"s"}`;function X(e){let t=Math.max(0,Math.floor(e)),n=Math.floor(t/60),i=Math.floor(n/60);return n?i?i<24?`${i}h ${n%60}m`:`${Math.floor(i/24)}d ${i%24}h`:`${n}m ${t%60}s`:`${t}s`}let Z={add:"Added",delete:"Removed",rename:"Reworded",status:"Status",note:"Your note",agent_note:"Note",section:"Section",move:"Moved"},ee=e=>"status"===e.kind?V(e.new):Z[e.kind],et=(...e)=>e.filter(Boolean).join(" "),en={chevron:"M6 4l4 4-4 4",up:"M4.5 10L8 6.5l3.5 3.5",down:"M4.5 6.5L8 10l3.5-3.5",undo:"M6 3.5L3 6.5l3 3M3 6.5h6.5a3 3 0 010 6H7",redo:"M12.5 8.5A4.5 4.5 0 1111.6 5.3M12 2.5v3H9",pause:"M6 4v8M10 4v8",play:"M5.5 4v8L12 8z",stop:"M4.5 4.5h7v7h-7z",hold:"M4.5 13.5V3H12l-2 2.7 2 2.8H4.5",release:"M4.5 13.5V6M6.5 3H12l-2 2.7 2 2.8M2.5 2.5l11 11",read:"M1.5 8.5l3 3 6-7M8 11l.5.5 6-7",message:"M3 3.5h10v7H7.5L5 13v-2.5H3z",add:"M8 4v8M4 8h8",find:"M7 3a4 4 0 100 8 4 4 0 000-8M10 10l3 3",report:"M4 2.5h5.5L12 5v8.5H4zM6.3 8h3.4M6.3 10.5h3.4",note:"M3.5 4.5h9M3.5 8h9M3.5 11.5h5",grip:"M6 4h.01M10 4h.01M6 8h.01M10 8h.01M6 12h.01M10 12h.01",history:"M8 5v3l2 1.5M8 2.5a5.5 5.5 0 100 11 5.5 5.5 0 000-11",close:"M4.5 4.5l7 7M11.5 4.5l-7 7"},ei=({name:e})=>x.Y("svg",{class:`tw-icon tw-icon-${e}`,viewBox:"0 0 16 16","aria-hidden":"true",children:x.Y("path",{d:en[e]})}),er="M8 2a6 6 0 100 12A6 6 0 008 2z",eo={pending:[er],in_progress:[er,"M8 4.5a3.5 3.5 0 010 7z"],completed:[er,"M5.3 8.2l1.9 1.9 3.5-3.9"],blocked:["M5.5 2h5L14 5.5v5L10.5 14h-5L2 10.5v-5z","M8 5v3.4M8 11h.01"],skipped:[er,"M3.9 12.1l8.2-8.2"]},ea=({status:e="pending"})=>x.p("svg",{class:`tw-status tw-status-${e}`,viewBox:"0 0 16 16","aria-hidden":"true",children:[x.Y("path",{d:eo[e][0]}),x.Y("path",{d:eo[e][1]})]}),es=({status:e})=>x.Y("span",{class:"tw-circle",role:"img","aria-label":V(e),children:x.Y(ea,{status:e})}),el=({label:e,done:t,total:n})=>x.Y("span",{class:"tw-progress",role:"progressbar","aria-label":e,"aria-valuenow":t,"aria-valuemax":n,children:x.Y("span",{style:{width:`${100*t/n}%`}})}),ed=(e=0)=>e>0&&x.p("span",{class:"tw-muted tw-rest",children:["and ",G(e)," more"]}),ec=e=>x.Y("p",{class:"tw-empty",children:e?.error??"Loading…"});function ep(e){let{onClick:t,children:n,kind:i="quiet",icon:r,label:o,disabled:a,...s}=e;return x.p("button",{type:"button",title:o,"aria-label":o,"aria-disabled":a||void 0,...s,class:et(`tw-button tw-${i}`,r&&!n&&"tw-square",e.class),onClick:e=>a||e.detail>1||t(),children:[r&&x.Y(ei,{name:r}),n]})}let eh=({tone:e,message:t,detail:n,children:i})=>x.p("div",{class:`tw-bar tw-${e??"muted"}`,role:"error"===e?"alert":void 0,children:[x.Y("span",{class:"tw-message",children:t}),n,i&&x.Y("span",{class:"tw-buttons",children:i})]}),eu=e=>e.isComposing||229===e.keyCode;function ew({id:e,label:t,value:n,placeholder:i,onInput:r,onLines:o,...a}){return x.Y("div",{class:et("tw-field",a.class),"data-value":n,children:x.Y("textarea",{id:e,rows:1,dir:"auto","data-jp-suppress-context-menu":!0,"aria-label":t,"aria-invalid":F(n)||void 0,placeholder:i,value:n,onFocus:a.onFocus,onBlur:a.onBlur,onPaste:e=>{let t=e.clipboardData?.getData("text/plain");if(!o||!t?.includes("\n"))return;e.preventDefault();let{selectionStart:i,selectionEnd:r}=e.currentTarget;o(n.slice(0,i)+t+n.slice(r),t)},onInput:({currentTarget:{value:e}})=>o&&e.includes("\n")?o(e):r(e),onKeyDown:e=>{"Enter"!==e.key||!a.onEnter||eu(e)||e.shiftKey&&!o||o&&(e.ctrlKey||e.metaKey)||(e.preventDefault(),a.onEnter())}})})}function eg({editor:e,focus:t,box:n,label:i,optional:r,...o}){let a=e.typed[n]??"",s=r||a.trim(),l=()=>s&&o.send(a.trim());return x.p("div",{class:`tw-composer tw-for-${n}`,children:[x.Y(ew,{id:t.id(n),label:i,placeholder:o.placeholder??i,value:a,onInput:t=>e.type({[n]:t}),onEnter:l}),s&&x.Y(ep,{kind:"primary",onClick:l,children:o.button}),o.children]})}let ef=e=>"status"===e.kind?`${V(e.old)} → ${ee(e)}`:ee(e);function em({editor:e,focus:t,row:n,showActivity:i,toggleActivity:r}){let{store:o,list:a}=e,{id:s}=n,l=e.marks.get(s),d=e.proposed.get(s),c=e.holds.has(s)&&!C.$(n),p=!n.removed&&s>0,h=e=>!o.readOnly&&x.Y(ep,{"aria-describedby":t.id("text",s),...e}),u=p&&!d&&e.typed.commenting?.id!==s,w=n=>()=>{e.type({commenting:{op:n,id:s}}),t.to("comment")},g=!d&&x.Y(eb,{store:o,row:n});return x.p("div",{class:"tw-meta",children:[c&&x.Y("span",{class:"tw-tag tw-warn",children:a.waiting_on.includes(s)?"Waiting":"Held"}),C.$(n)?u&&h({icon:"redo",class:"tw-on-hover",label:"Redo",onClick:w("redo")}):p&&h({icon:c?"release":"hold",class:c?void 0:"tw-on-hover",label:c?"Release":"Hold",title:c?"Release: let the agent go on":"Hold: make the agent wait for you here",onClick:()=>e.act({op:c?"release":"hold",id:s})}),u&&"blocked"===n.status&&h({class:"tw-link",children:"Reply",onClick:w("reply")}),r?h({class:"tw-disclose",label:"Activity","aria-expanded":i,children:[g,x.Y(ei,{name:"chevron"})],onClick:r}):g,d&&x.Y("span",{class:"tw-change",children:d[0]?.kind==="add"?"Added":d.map(ef).join(", ")}),n.dropped?x.Y(ev,{}):l&&x.Y(ex,{...l,over:o.over}),l?.state==="staged"?h({icon:"undo",label:"Take back",onClick:()=>e.act({op:"take_back",id:s,last:!0})}):d&&n.removed&&h({icon:"undo",label:"Bring back",onClick:()=>e.send([{op:"bring_back",id:s}])})]})}let ev=()=>x.Y("span",{class:"tw-tag tw-warn",title:"This item has left the list. Changing it brings it back.",children:"Dropped"});function ex({state:e,changes:t=[],over:n}){let i={sending:n?"Not sent":"On its way",staged:"Staged",applied:"Applied",read:"Read by the agent"}[e],r=["read"===e?i:"The agent has not read this yet",...t.map(e=>"rename"===e.kind?`Was: ${e.old}`:ef(e))];return x.p("span",{class:`tw-tag tw-${e}`,title:r.join("\n"),children:["read"===e&&x.Y(ei,{name:"read"}),x.Y("span",{children:i})]})}function eb({store:e,row:t}){let{started_at:n,finished_at:i}=t,r=n&&"in_progress"===t.status,o=(r?e.now():i??0)-(n??1/0),a=e.busy?1:60;return(N(r?n+a*(Math.floor(o/a)+1):void 0,e.now),r&&!e.busy)?x.p("span",{class:"tw-time tw-age",children:["started ",`${o<60?"<1m":X(o).split(" ")[0]} ago`]}):o>=1?x.Y("span",{class:"tw-time",children:X(o)}):null}function ey(e){let t=e.sending("pause","resume","stop");if(!e.list.key&&!e.store.over&&"resume"!==t)return t?"stop"===t?"Stopping":"Pausing":I.A(e.store.snapshot)}function ek({editor:e}){let t=ey(e),n=!!t&&"Stopped"!==t,i=e.store.over;return x.p(x.F,{children:[x.Y(ep,{class:"tw-run",kind:n?"primary":"quiet",icon:n?"play":"pause",label:n?"Resume":"Pause",disabled:i,onClick:()=>n?e.save({op:"resume"}):e.act({op:"pause"})}),x.Y(ep,{class:"tw-run",icon:"stop",label:"Stop",disabled:i,onClick:()=>e.act({op:"stop"})})]})}let eY="before its next model call or tool call.",eC="when it next checks this list. Until then, its other tools can still run.",eM={Pausing:[`The agent will wait ${eC}`,`The agent will wait ${eY}`],Paused:["The agent is waiting. This list cannot stop its other tools.","The agent is waiting until you resume."],Stopping:[`The agent will be told to stop ${eC}`,`The agent will stop ${eY}`],Stopped:["If an agent is still at work, this list cannot stop its other tools."]};function eT({editor:e}){let t=ey(e),n=t&&eM[t][+!!e.list.guarded];return n?x.Y(eh,{tone:"warn",message:n}):null}let e$=({editor:e,focus:t})=>x.Y(eg,{editor:e,focus:t,box:"message",label:"Message the agent",button:"Send",send:n=>e.sendWords("message",{op:"say",text:n})&&t.to("message"),children:x.Y(ei,{name:"message"})}),eA=e=>"message"===e.kind||"answer"===e.kind,e_=(e,t,n,i)=>x.p("div",{class:"tw-entry",children:[x.p("span",{class:"tw-message",children:[x.p("b",{children:[i?"You removed":"You",":"]})," ",x.Y("bdi",{children:t})]}),x.Y(ex,{state:n,over:e.store.over})]}),eE=(e,t)=>e_(e,t.text,function({list:e},t){return t.number<=e.read?"read":eA(t)?"staged":"applied"}(e,t),!eA(t));function eS({editor:e}){let{list:t,batches:n,store:i}=e,r=t.acts.filter(n=>eA(n)||"delete"===n.kind&&n.number<=t.applied&&(i.busy||n.number>t.read)&&!e.live.some(e=>e.id===n.id)),o=r.findLastIndex(e=>e.number<=t.read),a=n.flatMap(({action:e})=>C.H(e)||[]);return x.p("div",{class:"tw-sent",children:[r.slice(Math.max(0,o,r.length-8)).map(t=>eE(e,t)),a.map(t=>e_(e,t,"sending"))]})}let eL={agent:"The agent",user:"You",program:"The program"};function eq({editor:e,focus:t}){let{list:n}=e,i=n.last_update.toReversed(),r=i.at(-1)?.number??0,[o,a]=k.J(r),s=r-Math.max(o,1),l=n.acts.filter(eA).reverse();return x.p("div",{class:"tw-changes",role:"group","aria-label":"History",tabIndex:0,children:[n.dropped.length>0&&x.Y("div",{class:"tw-section",children:"Dropped by the agent"}),n.dropped.map(({id:n,text:i})=>x.p("div",{class:"tw-entry",children:[x.Y("span",{class:"tw-message",id:t.id("dropped",n),dir:"auto",children:i}),x.Y(ep,{"aria-describedby":t.id("dropped",n),disabled:e.marks.get(n)?.state==="sending",onClick:()=>e.send([{op:"bring_back",id:n}]),children:"Bring back"})]},n)),x.Y("div",{class:"tw-entry",children:ed((n.dropped_count??0)-n.dropped.length)}),l.length>0&&x.Y("div",{class:"tw-section",children:"Your messages"}),l.map(t=>eE(e,t)),x.Y("div",{class:"tw-section",children:"Last update"}),i.map(n=>x.Y(ej,{editor:e,focus:t,revision:n},n.number)),!i.length&&x.Y("p",{class:"tw-empty",children:"Nothing has changed yet."}),r>1&&x.Y("div",{class:"tw-section",children:"History"}),s>0&&x.Y(ep,{class:"tw-more",icon:"up",onClick:()=>a(r),children:Q(s,"newer revision")}),o>1&&x.Y(eD,{editor:e,focus:t,before:o},o)]})}function eD({before:e,...t}){let[n,i]=k.J(!1),r=W(t.editor,{what:"history",before:e});if(!r?.history)return ec(r);let o=r.history.at(-1)?.number??0;return x.p(x.F,{children:[r.history.map(e=>x.Y(ej,{...t,revision:e})),n?x.Y(eD,{...t,before:o}):o>1&&x.Y(ep,{class:"tw-more",icon:"down",onClick:()=>i(!0),children:"Older revisions"})]})}function ej({editor:e,focus:t,revision:n}){let{author:i,action:r,changes:o}=n,a=t.id("revision",n.number),s=new Date(1e3*n.at),l=s.toDateString()===new Date().toDateString();return x.p("div",{class:"tw-revision",children:[x.p("div",{class:"tw-entry",children:[x.p("span",{class:"tw-message",id:a,children:[x.Y("b",{children:eL[i]})," ",r," ",x.p("span",{class:"tw-time",children:[l?s.toLocaleTimeString():s.toLocaleString()," \xb7 revision ",n.number]})]}),n.number!==e.list.revision&&x.Y(ep,{"aria-describedby":a,title:"Put the list back as it was after this revision",disabled:e.store.over||!!e.sending("restore"),onClick:()=>e.act({op:"restore",revision:n.number}),children:"Restore"})]}),x.p("div",{class:"tw-steps",children:[o.map(e=>x.Y(eF,{change:e},`${e.kind}${e.id}`)),ed(n.more)]})]})}let eF=({change:e})=>x.p(x.F,{children:[x.Y("span",{class:"tw-muted",children:ee(e)}),x.p("span",{children:["rename"===e.kind&&x.p(x.F,{children:[x.Y("del",{dir:"auto",children:e.old})," →"," "]}),x.Y("bdi",{children:e.text})," ",["note","agent_note","section"].includes(e.kind)&&x.Y("span",{class:"tw-muted",children:e.new?x.Y("q",{dir:"auto",children:e.new}):"(cleared)"})]})]});var eO=n(17);function eI(){let[e]=k.J(eO.z),[t,n]=k.J(),i=K(),r=k.l(null),o=k.l(void 0),a=k.l(!1),s=k.l([]),l=(t,n)=>`${e}-${t}${n??""}`,d=e=>r.current?.querySelector(`#${e}`);return k.e(()=>{let e=a.current&&r.current?.querySelector(".tw-scroller");e&&(e.scrollTop=e.scrollHeight),a.current=!1;let t=o.current&&d(o.current);o.current=void 0;let[n,...i]=s.current;if(t)!t.matches(":focus")&&(t.focus({preventScroll:!0}),t instanceof HTMLTextAreaElement&&(t.selectionStart=t.value.length)),t.scrollIntoView({block:"nearest"});else if(n?.isConnected===!1)for(let e of(s.current=[],[...i.map(e=>e?.querySelector("button")),...["message","new","fold"].map(e=>d(l(e)))]))document.activeElement===document.body&&e?.focus({preventScroll:!0})}),{focus:{id:l,to:(e,t)=>{o.current=l(e,t),t&&n(t),i()},showEnd:()=>{a.current=!0},row:t,setRow:n},rootProps:{ref:r,onFocusIn:e=>{let t=e.target,n=t.closest(".tw-row");s.current=[t,n,n?.nextElementSibling,n?.previousElementSibling]},onFocusOut:({target:e,relatedTarget:t})=>{queueMicrotask(()=>{e.isConnected&&document.hasFocus()&&!(r.current?.contains(t)||e.matches(":focus"))&&(s.current=[],o.current||n(void 0))})}}}}async function ez(e,t,n){let{store:i,list:r,editing:o}=e,{key:a}=r,s=(e,t)=>i.notify(a,{reading:(i.notices(a).reading??0)+e,error:t}),l=O(t);if(l)return s(0,l);s(1);let{read:d,error:c}=await i.ask(a,{what:"read",text:t});s(-1,c??(d?.length?void 0:"No steps were found in that text."));let p=new B(i,i.list(a)??r),h=p.rows.find(e=>e.id===n),u=(o||n)&&!p.typed.draft;d?.length&&!u&&p.addPasted(d,t,h)}function eR({editor:e,focus:t}){let{editing:n,typed:i,rows:r}=e,o=()=>{e.addNewTodo(),n&&t.showEnd(),t.to("new")};return x.p("div",{class:"tw-composer tw-new",children:[x.Y(ei,{name:"add"}),x.Y(ew,{id:t.id("new"),label:"New todo",placeholder:n||!r.length?"Type a todo, or paste a list":"Add a step",value:i.newTodo??"",onInput:t=>e.type({newTodo:t}),onLines:(i,r)=>ez(e,r??i).then(()=>n&&t.showEnd()),onEnter:o}),(n||i.newTodo)&&x.Y(ep,{kind:"plain",onClick:o,children:"+ Add Todo"})]})}let eH="Reading what you pasted…";function eP(e){let{editor:t,focus:n}=e,i=t.edits().length,r=!!t.notices.reading,o=i?`${Q(i,"change")} to send`:"Drag or Alt+↑↓ to reorder";return x.p(eh,{message:r?eH:o,children:[!!t.typed.draft?.undo.length&&x.Y(ep,{onClick:e.undo,children:"Undo"}),x.Y(ep,{id:n.id("cancel"),kind:"plain",onClick:e.cancel,children:"Cancel"}),x.Y(ep,{kind:t.list.proposal?"plain":"primary",title:"Ctrl+Enter",disabled:r,onClick:e.save,children:"Save"})]})}function eB({editor:e}){let{list:t,store:n,batches:i,notices:r}=e,o=new Set(t.staged.map(e=>e.id)).size,a=i.some(e=>e.edits?.length);if(r.reading)return x.Y(eh,{message:eH});if(n.over||t.proposal||!(o||a))return null;let s=!!e.sending("apply");return x.p(eh,{message:a?"Sending…":`${Q(o,"edit")} ${function({store:e,list:t,marks:n}){if(!e.snapshot.enabled)return"that no agent is reading";let i=e.list(t.parent_list??0)?.items.find(({id:e})=>e===t.parent_item),r=t.items.filter(({id:e})=>n.get(e)?.state!=="staged"),o=i&&C.$(i)||r.length&&r.every(C.$);return t.key&&o?"to a subtask whose agent may have finished":"will reach the agent at its next update"}(e)}`,children:[r.pasted&&x.Y(ep,{disabled:a,onClick:()=>e.undo(),children:"Undo"}),x.Y(ep,{disabled:s,onClick:()=>e.act({op:"take_back"}),children:"Take back all"}),x.Y(ep,{kind:"plain",disabled:s,onClick:()=>e.act({op:"apply"}),children:"Apply now"})]})}var eJ=n(42);let eK=/`|\*\*|https?:/,eN=/[\\_~!\r\n]|(?<!\*)\*(?!\*)|\[(?![^[\]*`\n]+\]\(https?:\/\/[^\s()]+\))/g,eW=/(https?:\/\/(?:\([^\s()]*\)|[^\s()<>"])+(?<![.,;:!?']))/,eU=e=>eK.test(e)?function e(t){return"fragment"===t.type&&t.children.length?t.children.map(e):"code"===t.type&&t.content?b.h("code",null,t.content):"link"===t.type&&/^https?:\/\//.test(t.href)?eV(t.href,eG(t.children)):"bold"===t.type&&/^\*\*\S(.*\S)?\*\*$/s.test(t.source)?b.h("b",null,e(t.children)):eG(t).split(eW).map((e,t)=>t%2?eV(e,e):e)}(eJ.q(e.replace(eN,"\\$&"))):e,eV=(e,t)=>b.h("a",{href:e,title:e,target:"_blank",rel:"noopener noreferrer"},t),eG=e=>e.source.replace(/\\(.)/gs,"$1"),eQ=({list:e})=>e.title||(e.key?"Subtask":"Todo list"),eX=e=>e.detail>1&&!(e.target instanceof HTMLInputElement)&&e.preventDefault();function eZ({editor:e,toggle:t,onClick:n,children:i}){let{store:r,list:o}=e,a=o.proposal?o.items:e.live.filter(e=>!e.removed),{finished:s,total:l,blocked:d}=I.j({items:a}),c=I.S({items:a}),p=I.x(r.snapshot,o).some(e=>e.waiting),h=r.over?!o.key&&"Closed":ey(e)??(p&&"Waiting");return x.p("div",{class:"tw-header",onClick:e=>e.target.closest("button, input, a")||n(),onMouseDown:eX,children:[t,x.Y("span",{class:"tw-title",dir:"auto",title:eQ(e),children:eQ(e)}),l>0&&x.p(x.F,{children:[x.Y(el,{label:"Finished",done:s,total:l}),x.p("span",{class:"tw-count",children:[G(s),"/",G(l)]})]}),h&&x.Y("span",{class:"tw-tag tw-warn tw-state",children:h}),d>0&&x.p("span",{class:"tw-tag tw-error",children:[G(d)," blocked"]}),x.p("span",{class:"tw-current",children:[c&&x.Y(ea,{status:c.status}),x.Y("span",{dir:"auto",title:c?.text,children:c?eU(c.text):l>0&&!h&&"All done"})]}),i]})}let e0={live:"",reconnecting:"The list cannot be reached. Your changes will be sent when it is back.",gone:"No kernel is behind this list. Run its cell again; what you type here is kept."};function e1({store:e}){let t=e.snapshot.ended||e0[e.connection]||e.unstored&&"The browser cannot store your changes. Reloading now would lose them.";return t?x.Y(eh,{tone:"warn",message:t}):null}function e2({editor:{store:e,list:t,notices:n}}){let i=t.key||e.snapshot.enabled?t.gave_up&&`The agent stopped waiting. ${t.gave_up}`:"The list is switched off, so nothing that you do here reaches the agent.";return x.p(x.F,{children:[n.error&&x.Y(eh,{tone:"error",message:n.error,children:x.Y(ep,{icon:"close",label:"Close message",onClick:()=>e.notify(t.key,{error:void 0})})}),t.problem&&x.Y(eh,{tone:"error",message:t.problem}),i&&x.Y(eh,{tone:"warn",message:i})]})}let e4=({list:e,show:t})=>e.just_dropped?x.Y(eh,{message:`The agent dropped ${Q(e.just_dropped,"unfinished item")}`,children:x.Y(ep,{onClick:t,children:"Show"})}):null;function e3({store:e,view:t}){let[n,i]=k.J();return k.v(()=>{let e=()=>{let e=y.T(t);i(e.length?e:void 0)};return e(),addEventListener(y.u,e),()=>removeEventListener(y.u,e)},[t]),x.Y(x.F,{children:n?.map(({key:t,file:n,unsent:i})=>{let r=!!n&&n===e.snapshot.file,o=i.flatMap(e=>e.edits),a=[...o.flatMap(C.m),...i.flatMap(e=>e.words||[])];return a.length||r&&o.length?x.p(eh,{tone:"warn",message:x.p(x.F,{children:["An earlier list closed before it got"," ",a.length?"what you typed:":"your changes.",a.slice(0,10).map((e,t)=>x.Y("q",{dir:"auto",children:e},t)),a.length>10&&` and ${a.length-10} more`]}),children:[x.Y(ep,{kind:"plain",onClick:()=>y.U(t),children:"Discard"}),x.Y(ep,{kind:"primary",onClick:()=>{for(let t of i)e.takeOver(t,r);y.U(t)},children:"Use here"})]},t):null})})}let e5="Your answer is on its way…";function e6(e){let{editor:t}=e,{list:n,store:i,typed:r}=t,o=!t.editing&&t.rows.some(e=>e.id===r.commenting?.id),a=(e,n)=>{let i=r[e];return i&&x.p(eh,{tone:"warn",message:[`${n} was not sent: `,x.Y("q",{dir:"auto",children:i})],children:[x.Y(ep,{kind:"plain",onClick:()=>t.type({[e]:""}),children:"Discard"}),x.Y(ep,{kind:"plain",onClick:()=>t.sendWords(e,{op:"say",text:i}),children:"Send as a message"})]})};return x.p(x.F,{children:[n.proposal?x.Y(e8,{...e,proposal:n.proposal}):a("feedback","The proposal is closed, and your feedback"),n.question?x.Y(e7,{...e,question:n.question}):a("answer","The question is closed, and your answer"),!o&&a("comment","Your comment"),n.waiting_on.map(e=>x.Y(eh,{tone:"warn",message:["The agent is waiting at ",x.Y("q",{dir:"auto",children:n.items.find(t=>t.id===e)?.text})],children:x.Y(ep,{kind:"primary",disabled:i.over||!t.holds.has(e),onClick:()=>t.save({op:"release",id:e}),children:"Continue"})},e)),n.offer&&x.Y(e9,{...e,steps:n.offer})]})}function e8({editor:e,focus:t,proposal:n}){let i=!!e.sending("approve","reject"),r=i||e.store.over,o=new Set(n.changes.map(e=>e.id)).size,a=t=>()=>{let i=e.typed.feedback?.trim()||null;e.sendWords("feedback",{op:t,proposal:n.id,feedback:i},!0)};return x.p(eh,{tone:"ask",message:i?e5:`The agent proposes ${Q(o,"change")}`,detail:x.Y(ew,{id:t.id("feedback"),label:"Feedback",placeholder:"Feedback (optional)",value:e.typed.feedback??"",onInput:t=>e.type({feedback:t})}),children:[x.Y(ep,{kind:"plain",disabled:r,onClick:a("reject"),children:"Reject"}),x.Y(ep,{kind:"primary",disabled:r,onClick:a("approve"),children:"Approve"})]})}function e7({editor:e,focus:t,question:n}){if(e.sending("answer"))return x.Y(eh,{tone:"ask",message:e5});let{id:i,options:r=[]}=n,o=t=>e.sendWords("answer",{op:"answer",question:i,text:t},!0);return x.Y(eh,{tone:"ask",message:x.p("div",{class:"tw-words",dir:"auto",children:[x.Y("b",{dir:"ltr",children:"The agent asks: "}),eU(n.text)]}),detail:x.p("div",{class:"tw-options",children:[r.map(t=>x.Y(ep,{kind:"plain",disabled:e.store.over,onClick:()=>o(`${t}
${e.typed.answer??""}`.trim()),children:t})),x.Y(eg,{editor:e,focus:t,box:"answer",label:"Your answer",placeholder:r.length?"Or type an answer":void 0,button:"Send",send:o})]})})}function e9({editor:e,steps:t}){let n=e.store.over||!!e.sending("adopt","dismiss");return x.p(eh,{tone:"ask",message:`The agent wrote a plan of ${Q(t.length,"step")}. Track it here?`,detail:x.p("div",{class:"tw-steps",children:[t.slice(0,12).map((e,t)=>[x.Y("span",{class:"tw-muted",children:t+1}),x.Y("span",{dir:"auto",children:eU(e)})]),ed(t.length-12)]}),children:[x.Y(ep,{kind:"plain",disabled:n,onClick:()=>e.act({op:"dismiss"}),children:"Dismiss"}),x.Y(ep,{kind:"primary",disabled:n,onClick:()=>e.act({op:"adopt"}),children:"Adopt"})]})}function te({editor:e,task:t}){let{revision:n,acts:i}=e.list,r=W(e,{what:"report",task:t},t??`${n} ${i.at(-1)?.number}`),o=k.l(null),[a,s]=k.J(),l=r?.report;return l?x.p("div",{class:"tw-changes",children:[x.p("div",{class:"tw-entry",children:[x.Y("span",{class:"tw-message tw-muted",role:"status",children:a===l?"Copied":"This task as Markdown"}),x.Y(ep,{onClick:()=>{o.current?.select(),s(document.execCommand("copy")&&l)},children:"Copy"})]}),x.Y("textarea",{ref:o,class:"tw-report","aria-label":"Markdown",readonly:!0,rows:10,value:l})]}):ec(r)}let tt=e=>[...e?.firstElementChild?.children??[]],tn=(e,t)=>tt(e).find(e=>e.dataset.id===`${t}`);function ti(e,t,n){let i=tn(e,t);e&&i&&(e.scrollTop=i.offsetTop-(n??e.clientHeight/3))}function tr({box:e,rows:t,kept:n,bounded:i,rowHeight:r,focusable:o,draw:a}){let s=K(),l=k.l({place:0});l.current=i?function(e,t){if(!e.id)return e;let n=t.findIndex(t=>t.id===e.id);return n>=0&&t[n+1]?.id===e.nextId?{...e,place:n}:to(t,Math.min(e.place,t.length-1))}(l.current,t):{place:0};let d=l.current.id&&e.current?.scrollTop;k.e(()=>{let{id:t,top:n}=l.current,i=t&&tn(e.current,t);i&&e.current?.clientHeight&&(l.current.top=i.offsetTop,void 0!==n&&n!==i.offsetTop&&(e.current.scrollTop=(d||0)+i.offsetTop-n))});let c=Math.floor(l.current.place/8),[p,h]=[8*c-24,(c+1)*8+24],u=[],w=0;return t.forEach((e,o)=>{let s=0===o||o===t.length-1;!i||s||o>=p&&o<h||n.has(e.id)?(u.push(a(e,o,w*r)),w=0):w++}),x.Y("div",{ref:e,class:et("tw-scroller",i&&"tw-bounded"),tabIndex:o&&i?0:void 0,onScroll:()=>{e.current?.clientHeight&&(l.current=function(e,t,n){let{scrollTop:i,clientHeight:r}=e,o=tt(e).find(e=>e.offsetTop+e.offsetHeight>i);if(!o||i<=0)return{place:0};let a=Number(o.dataset.place);if(o.offsetTop<i+r)return to(t,a,o.offsetTop);let s=Math.ceil((o.offsetTop-i)/n);return to(t,a-s,o.offsetTop-s*n)}(e.current,t,r),Math.floor(l.current.place/8)!==c&&s())},children:x.Y("ul",{children:u})})}function to(e,t,n){return{place:t,id:e[t]?.id,nextId:e[t+1]?.id,top:n}}function ta(e,t){let n=Math.min(t,e.getBoundingClientRect().bottom),i=tt(e),r=i.find(e=>e.getBoundingClientRect().bottom>n)??i.at(-1);if(!r)return;let{top:o,height:a}=(r.querySelector(".tw-line")??r).getBoundingClientRect();return{id:Number(r.dataset.id),side:n<o+a/2?"before":"after"}}function ts({editor:e,row:t,host:n}){let{now:i}=e.store.snapshot,r="in_progress"===t.status?Math.floor(i/2):e.list.revision,o=W(e,{what:"activity",id:t.id},r);if(!o?.activity)return ec(o);let{cells:a=[],tools:s={},input_tokens:l=0,output_tokens:d=0,...c}=o.activity,{revealCell:p}=n,h={Cells:a.map(({id:e,count:t})=>{let n=`[${t??" "}]`;return e&&p?x.Y(ep,{class:"tw-link",label:`Go to cell ${n}`,onClick:()=>p(e),children:n}):x.Y("span",{children:n})}),Tools:Object.entries(s).map(([e,{calls:t=0,failed:n}])=>x.p("span",{children:[x.Y("code",{children:e})," \xd7",G(t)," ",!!n&&x.p("span",{class:"tw-tag tw-error",children:[G(n)," failed"]})]})),Tokens:l+d?[`${G(l)} in, ${G(d)} out`]:[],Worked:[X(c.worked??0)],Waited:(c.waited??0)>=1?[`${X(c.waited??0)} for you`]:[]};return x.Y("div",{class:"tw-steps tw-activity",children:Object.entries(h).map(([e,t])=>t.length>0&&[x.Y("span",{class:"tw-muted",children:e}),x.Y("div",{children:t})])})}let tl=({done:e,total:t,seconds_left:n})=>x.p("div",{class:"tw-counted tw-count",children:[!!t&&x.Y(el,{label:"Done in this step",done:e,total:t}),G(e),!!t&&`/${G(t)}`,!!n&&` \xb7 ${X(n)} left`]});function td({goBy:e,...t}){let{editor:n,focus:i,row:r}=t,{store:o,list:a,typed:s}=n,{id:l,text:d,status:c}=r,[p,h]=k.J(!1),u=!o.readOnly&&a.with_activity.includes(l),w=n.proposed.get(l),g=a.progress[l],f=o.readOnly||r.removed||l<0,m=e=>{let t=w?.find(t=>t.kind===e)?.old;return t&&x.Y("del",{class:"tw-note",dir:"auto",children:t})},v=()=>{let{draft:e}=n.typed;!f&&!n.editing&&e?.only!==l&&(!e||n.save())&&(n.open(r),i.to("text",l))},b=u?()=>h(e=>!e):void 0;return x.p(x.F,{children:[x.p("div",{class:"tw-line","data-change":w?.[0]?.kind,children:[o.readOnly?x.Y(es,{status:c}):x.Y("button",{type:"button",role:"checkbox",id:i.id("circle",l),class:"tw-circle",title:r.removed?"Removed":V(c),"aria-labelledby":i.id("text",l),"aria-checked":"completed"===c,"aria-disabled":f||void 0,onClick:e=>f||e.detail>1||n.tick(r),onKeyDown:t=>{let n={ArrowUp:-1,ArrowDown:1}[t.key];if(n)e(n);else{if("F2"!==t.key)return;v()}t.preventDefault()},children:x.Y(ea,{status:c})}),x.p("div",{class:"tw-body",onClick:({target:e})=>e.closest("a, textarea")||b?.(),onDblClick:v,children:[s.draft?.only===l?x.Y(th,{...t}):x.p("div",{class:"tw-words",dir:"auto",children:[x.Y("span",{id:i.id("text",l),class:"tw-text",children:eU(d)}),l>0&&x.Y("span",{class:"tw-id",children:` #${l}`})]}),m("rename"),x.Y(tp,{item:r}),m("agent_note"),g&&"in_progress"===c&&x.Y(tl,{...g})]}),x.Y(em,{...t,showActivity:p,toggleActivity:b})]}),p&&u&&x.Y(ts,{...t}),s.commenting?.id===l&&x.Y(tu,{...t,op:s.commenting.op})]})}let tc=(e,t)=>e&&x.p("div",{class:"tw-note",dir:"auto",children:[t&&x.Y("b",{dir:"ltr",children:t}),eU(e)]}),tp=({item:e})=>x.p(x.F,{children:[tc(e.agent_note),tc(e.user_note,"You: ")]});function th({editor:e,focus:t,row:n}){return x.Y(ew,{id:t.id("text",n.id),label:"Text",value:n.text,onInput:t=>e.change(n,{text:t}),onLines:t=>ez(e,t,n.id),onEnter:()=>e.save()&&t.to("circle",n.id),onBlur:()=>e.typed.draft?.only===n.id&&document.hasFocus()&&e.save()})}function tu({editor:e,focus:t,row:{id:n},op:i}){let r="redo"===i,o=()=>{e.type({commenting:void 0,comment:""}),t.to("circle",n)};return x.Y("div",{onKeyDown:e=>"Escape"===e.key&&!e.isComposing&&o(),children:x.Y(eg,{editor:e,focus:t,box:"comment",label:r?"Comment":"Your reply",placeholder:r?"What to change (optional)":void 0,button:r?"Redo":"Send",optional:r,send:t=>e.send([],r?{op:i,id:n,comment:t||null}:{op:i,id:n,text:t})&&o(),children:x.Y(ep,{icon:"close",label:"Discard",onClick:o})})})}function tw({editor:e,focus:t,row:n,index:i,onGrab:r}){let{id:o,status:a="pending"}=n,{rows:s}=e,[l,d]=k.J(!1),c={"aria-describedby":t.id("text",o)},p=(e=s[i+1])=>e&&!e.unborn?t.to("text",e.id):t.to("new");return x.p("div",{class:"tw-line","data-change":e.proposed.get(o)?.[0]?.kind,onKeyDown:r=>{let a={ArrowUp:-1,ArrowDown:1}[r.key],l=r.target;if(!a||!(r.altKey||l.id===t.id("grip",o)))return;r.preventDefault();let d=s[i+a],c=(d?.section||"")===(n.section||"");d&&e.move(n,c?i+a:i,d.section),t.to(l.id.match(/-([a-z]+)/)?.[1]??"text",o)},onFocusIn:()=>e.change(n),children:[x.Y("button",{type:"button",id:t.id("grip",o),class:"tw-button tw-quiet tw-square tw-grip","aria-label":`Move, at ${i+1} of ${s.length}`,title:"Drag, or press Alt+↑ or Alt+↓",onPointerDown:e=>r(o,e),...c,children:x.Y(ei,{name:"grip"})}),x.p("div",{class:"tw-body",children:[x.Y(ew,{id:t.id("text",o),label:"Text",placeholder:"Left empty, this item is deleted",value:n.text,onInput:t=>e.change(n,{text:t}),onLines:t=>ez(e,t,o),onEnter:p}),x.Y(tp,{item:{agent_note:n.agent_note}}),(l||n.user_note)&&x.Y(ew,{id:t.id("note",o),class:"tw-note",label:"Note",placeholder:"Your note",value:n.user_note??"",onFocus:()=>d(!0),onInput:t=>e.change(n,{user_note:t})})]}),x.p("div",{class:"tw-meta",children:[n.dropped&&x.Y(ev,{}),x.p("span",{class:"tw-select",children:[x.Y(ea,{status:a}),x.Y("select",{id:t.id("status",o),"aria-label":"Status",value:a,onChange:t=>e.change(n,{status:t.currentTarget.value}),...c,children:Object.entries(U).map(([e,t])=>x.Y("option",{value:e,children:t},e))}),x.Y(ei,{name:"down"})]}),x.Y(ep,{id:t.id("annotate",o),icon:"note",label:"Write a note",onClick:()=>{d(!0),t.to("note",o)},...c}),x.Y(ep,{id:t.id("delete",o),icon:"close",label:"Delete",onClick:()=>{e.change(n,{removed:!0}),p(s[i+1]??s[i-1])},...c})]})]})}function tg({editor:e,focus:t,host:n,open:i,query:r="",whole:o,List:a}){let s,l,{store:d,list:c,editing:p,marks:h,typed:u}=e,w=d.snapshot,g=I.C(w,c),f=g.filter(e=>J(d,e)).map(e=>e.parent_item),m=k.l(e.rows),v=C.Q(e.rows,m.current,f);m.current=v;let b=k.l(null),y=function(e,t){let[n,i]=k.J(),[r,o]=k.J(),a=k.l(t);return a.current=t,k.e(()=>{let t=e.current;if(!n||!t)return;let r=new AbortController,s={signal:r.signal,capture:!0},l=n.y,d=()=>{i(void 0),o(void 0)},c=()=>{if(!r.signal.aborted){if(l!==n.y){let{top:e,bottom:n}=t.getBoundingClientRect(),i=Math.min(0,l-e-24)+Math.max(0,l-n+24);t.scrollTop+=i/2;let r=ta(t,l);o(e=>e?.id===r?.id&&e?.side===r?.side?e:r)}requestAnimationFrame(c)}};return addEventListener("pointermove",e=>{l=e.clientY},s),addEventListener("pointerup",e=>{var i,r,o;let s,l,c;e.clientY!==n.y&&(i=a.current,r=n.id,o=ta(t,e.clientY),s=i.rows.find(e=>e.id===r),c=(l=i.rows.filter(e=>e!==s)).findIndex(e=>e.id===o?.id),s&&!(c<0)&&i.move(s,o?.side==="after"?c+1:c,l[c]?.section)),d()},s),addEventListener("pointercancel",d,s),addEventListener("keydown",e=>{"Escape"===e.key&&(e.stopPropagation(),d())},s),c(),()=>r.abort()},[n,e]),{row:n?.id,target:r,start:(e,t)=>{0===t.button&&i({id:e,y:t.clientY})}}}(b,e),Y=C.g(v),M=(Y??v.at(-1))?.id,[T,$]=k.J({earlier:!1,later:!1}),A=k.l(p),_=A.current===p?[]:tt(s=b.current).flatMap(e=>{let t=e.offsetTop-(s?.scrollTop??0);return t+e.offsetHeight>0&&t<(s?.clientHeight??0)?{id:Number(e.dataset.id),offset:t}:[]}),[E]=_,S=()=>T.earlier&&T.later||$({earlier:!0,later:!0});!E||p||r||_.some(e=>e.id===M)||S();let L=[t.row,y.row,u.draft?.only,u.commenting?.id,...f],q=new Set([M,E?.id,...L,...c.waiting_on]),D=Math.max(w.window,20*("panel"===n.mode)),j=o||p?v.length:D,F=r.trim()&&(l=r.toLowerCase().trim().split(/\s+/),new Set(v.filter(({id:e,text:t,section:n,status:i,user_note:r,agent_note:o})=>{let a=[t,n,i,r,o].join(" ").toLowerCase();return l.every(t=>t===`#${e}`||a.includes(t))}))),{shown:O,...z}=F?{shown:v.filter(t=>F.has(t)||(({id:t})=>t<0||L.includes(t)||e.proposed.has(t))(t)),earlier:[],later:[]}:function(e,t,n,i={}){let r=C.g(e),o=Math.max(0,Math.min((r?e.indexOf(r):e.length)-Math.floor(t/4),e.length-t)),a={shown:[],earlier:[],later:[]};return e.forEach((e,r)=>{let s=r<o?"earlier":"later",l=r>=o&&r<o+t||n(e);l||a[s].push(e),(l||i[s])&&a.shown.push(e)}),a}(v,j,({id:t})=>q.has(t)&&(t!==E?.id||L.includes(t))||e.proposed.has(t)||["sending","staged"].includes(h.get(t)?.state??""),T),R=T.earlier||T.later,H=o||p||R||O.length>j+12;k.e(()=>{A.current=p,E?ti(b.current,E.id,E.offset):F?b.current?.scrollTo(0,0):H&&i&&ti(b.current,M)},[H,i,p,T,r]);let P=e=>{let t=z[e],n=g.filter(e=>t.some(t=>t.id===e.parent_item)).flatMap(e=>I.x(w,e)).reduce((e,{items:t})=>e+C.u(t),C.u(t));return t.length>0&&x.p(ep,{class:"tw-more",icon:"earlier"===e===T[e]?"down":"up","aria-expanded":T[e],onClick:()=>$({...T,[e]:!T[e]}),children:[T[e]&&"Hide ",G(t.length)," ",e,n>0&&x.p("span",{class:"tw-tag tw-error",children:[" ",G(n)," blocked"]})]})},K=e=>x.Y(a,{editor:new B(d,e),host:n},e.key);return x.p("div",{class:et("tw-rows",p&&"tw-editing"),children:[F&&x.p("p",{class:"tw-empty",role:"status",children:["Found ",G(F.size)," of ",Q(v.length,"step")]}),P("earlier"),O.length>0&&x.Y(tr,{box:b,rows:O,kept:q,bounded:H,rowHeight:p?30:26,focusable:d.readOnly,draw:(i,r,o)=>{let a=O.length===v.length?r:v.indexOf(i),s=O[r-1],l={editor:e,focus:t,host:n,row:i};return x.p("li",{"data-id":i.id,"data-place":r,"data-status":i.status??"pending","data-state":h.get(i.id)?.state,"aria-current":i===Y?"step":void 0,"aria-posinset":a+1,"aria-setsize":v.length,class:et("tw-row",i.removed&&"tw-removed",!F&&s&&s!==v[a-1]&&"tw-after-gap",y.row===i.id&&"tw-dragged",y.target?.id===i.id&&`tw-drop-${y.target.side}`),style:{marginTop:o?`${o}px`:void 0},onFocusIn:()=>t.setRow(i.id),children:[C.v(O,r)&&x.Y("div",{class:"tw-section",dir:"auto",children:i.section}),!p||i.unborn||i.removed?x.Y(td,{...l,goBy:e=>{let n=F?O[r+e]:v[a+e];n&&(n!==O[r+e]&&S(),t.to("circle",n.id))}}):x.Y(tw,{...l,index:v===e.rows?a:e.rows.indexOf(i),onGrab:y.start}),g.filter(e=>e.parent_item===i.id).map(K)]},i.id)}}),!v.length&&!p&&!c.offer&&x.Y("p",{class:"tw-empty",children:"No todos yet. The agent’s plan appears here as it works."}),P("later"),g.filter(e=>!v.some(t=>t.id===e.parent_item)).map(K)]})}let tf=({editor:e})=>x.Y("div",{class:"tw-tasks",children:x.Y(tm,{editor:e,tasks:e.list.earlier.slice(-2),total:e.list.earlier_count??0})});function tm({editor:e,tasks:t,total:n}){let[i,r]=k.J(!1),o=n-t.length;return x.p(x.F,{children:[i?x.Y(tv,{editor:e,tasks:t,total:o}):o>0&&x.Y(ep,{class:"tw-more",icon:"up",onClick:()=>r(!0),children:Q(o,"earlier task")}),t.map(t=>x.Y(tx,{editor:e,task:t},t.number))]})}function tv({editor:e,tasks:t,total:n}){let i=t[0]?.number,r=W(e,{what:"tasks",before:i},i);return r?.tasks?x.Y(tm,{editor:e,tasks:r.tasks.toReversed(),total:n}):ec(r)}function tx({editor:e,task:t}){let[n,i]=k.J(!1);return x.p(x.F,{children:[x.p(ep,{class:"tw-more",icon:"chevron","aria-expanded":n,onClick:()=>i(!n),children:[x.Y("span",{class:"tw-name",dir:"auto",children:t.title??t.first_step})," ",G(t.finished),"/",G(t.total)]}),n&&x.Y(tb,{editor:e,task:t})]})}function tb({editor:e,task:t}){let[n,i]=k.J(!1),r=W(e,{what:"task",number:t.number}),o=r?.task;return o?x.p("div",{class:"tw-subtask",children:[o.slice(0,200).map(e=>x.p("div",{class:"tw-line",children:[x.Y(es,{status:e.status}),x.p("div",{class:"tw-body",children:[x.Y("div",{class:"tw-words tw-muted",dir:"auto",children:eU(e.text)}),x.Y(tp,{item:e})]})]})),ed(o.length-200),x.Y(ep,{class:"tw-more",icon:"report","aria-expanded":n,onClick:()=>i(!n),children:"Report"}),n&&x.Y(te,{editor:e,task:t.number})]}):ec(r)}function ty({editor:e,host:t}){let{store:n,list:i,editing:r,typed:o}=e,{focus:a,rootProps:s}=eI(),l={editor:e,focus:a},d=!i.key,c=!n.readOnly,[p,h]=k.J(()=>!d&&i.items.length>0&&i.items.every(C.$)),[u,w]=k.J(),[g,f]=k.J(""),m=J(n,i)||!!g,v=!p||m,b=()=>m||h(v),y=()=>e.save()&&a.to("edit"),Y=()=>{e.close(),a.to("edit")},M=()=>a.to("text",e.undo()),T=(e,t,n)=>x.Y(ep,{class:n,icon:t,label:e,"aria-expanded":u===e&&v,onClick:()=>{w(u===e&&v?void 0:e),h(!1)}});return x.p("div",{role:"group","aria-label":eQ(e),class:et("tw-list",!d&&"tw-subtask",!v&&"tw-folded"),tabIndex:-1,onKeyDown:t=>{let{draft:n}=o,i=t.ctrlKey||t.metaKey;if(!(!n||t.defaultPrevented||eu(t))){if(i&&"Enter"===t.key)y();else if(i&&"z"===t.key&&r&&function({undo:e,typedLast:t},{target:n}){return e.length&&!t&&(!n.value||n.closest(".tw-line"))}(n,t))M();else{if("Escape"!==t.key)return;n.only?(a.to("circle",n.only),e.close()):e.edits().length?a.to("cancel"):Y()}t.preventDefault()}},...s,children:[v&&c&&d&&x.Y(tf,{editor:e}),x.Y(eZ,{editor:e,onClick:b,toggle:x.Y(ep,{id:a.id("fold"),icon:"chevron",label:v?"Fold":"Unfold","aria-expanded":v,disabled:m,onClick:b}),children:c&&x.p("span",{class:"tw-actions",children:[d&&T("Report","report","tw-on-hover"),d&&x.Y(ek,{editor:e}),(g||e.rows.length>n.snapshot.window)&&x.Y(tk,{query:g,setQuery:f}),T("Changes","history"),r?x.Y("span",{class:"tw-mode",children:"Editing"}):x.Y(ep,{id:a.id("edit"),onClick:()=>{h(!1),e.open(),a.to("new")},children:"Edit"})]})}),x.Y("div",{class:"tw-fold",inert:!v,children:x.p("div",{children:[x.Y(tg,{...l,host:t,open:v,query:g,List:ty}),c&&x.p(x.F,{children:[x.p("div",{class:et("tw-foot",r&&"tw-editing"),children:[(d||r||o.newTodo)&&x.Y(eR,{...l}),r&&x.Y(eP,{...l,save:y,cancel:Y,undo:M}),d&&x.Y(e$,{...l})]}),x.Y("div",{"aria-live":"polite",children:x.Y(eS,{editor:e})}),"Report"===u&&x.Y(te,{editor:e}),"Changes"===u?x.Y(eq,{...l}):x.Y(e4,{list:i,show:()=>w("Changes")})]})]})}),c&&x.p("div",{"aria-live":"polite",children:[x.Y(e2,{editor:e}),x.Y(eT,{editor:e}),x.Y(e6,{...l}),!r&&x.Y(eB,{editor:e})]})]})}function tk({query:e,setQuery:t}){return x.p("span",{class:"tw-find",children:[x.Y(ei,{name:"find"}),x.Y("input",{"aria-label":"Find",title:"Find",placeholder:"Find",value:e,onInput:e=>t(e.currentTarget.value),onKeyDown:n=>{"Escape"===n.key&&e&&(n.preventDefault(),t(""))}})]})}function tY({editor:e,host:t}){let{focus:n,rootProps:i}=eI(),r=k.l(null),o=k.l(void 0),[a,s]=k.J(0),l=()=>r.current?.querySelector(".tw-scroller"),d=()=>{let t=i.ref.current?.getBoundingClientRect();if(!t||!r.current)return;let n=Math.min(460,80+26*e.rows.length);r.current.style.cssText=`--x:${t.left}px;--y:${t.top}px;--w:${t.width}px;--h:${n}px`,i.ref.current?.querySelector("button")?.focus(),r.current.showModal(),s(a+1)},c=()=>{o.current=l()?.scrollTop},p=()=>{c(),r.current?.close()};return k.e(()=>{r.current?.open&&r.current.querySelector("button")?.focus(),void 0!==o.current&&l()?.scrollTo(0,o.current)},[a]),x.p("div",{class:"tw-card tw-folded",...i,children:[x.Y(eZ,{editor:e,onClick:d,toggle:x.Y(ep,{icon:"chevron",label:"Show the list","aria-haspopup":"dialog",onClick:d})}),x.Y("dialog",{ref:r,class:"tw-dialog","aria-label":eQ(e),onCancel:c,onClick:e=>e.target===r.current&&p(),children:a>0&&x.p(x.F,{children:[x.Y(eZ,{editor:e,onClick:p,toggle:x.Y(ep,{icon:"chevron",label:"Close the list",onClick:p})}),x.Y(tg,{editor:e,focus:n,host:t,open:!0,whole:!0,List:ty})]})})]})}function tC({store:e,view:t,host:n}){let i=K();k.e(()=>{let t=()=>i();return e.addEventListener("change",t),()=>e.removeEventListener("change",t)},[e]);let{busy:r}=e,{show:o,widget:a,busy_until:s}=e.snapshot;N(r?s:void 0,e.now);let l=e.list(0);if(!l)return null;let d=new B(e,l),c=o||l.paused||J(e,l),p=ey(d);return x.p(x.F,{children:[x.Y("div",{class:et(`tw-root tw-in-${n.mode}`,r&&"Paused"!==p&&"Stopped"!==p&&"tw-busy",p&&"tw-steered"),"data-widget":"cell"===n.mode?a:void 0,children:c&&("summary"===n.mode?x.Y(tY,{editor:d,host:n}):x.p("div",{class:"tw-card",tabIndex:-1,children:[x.Y(ty,{editor:d,host:n}),x.p("div",{"aria-live":"polite",children:[x.Y(e1,{store:e}),x.Y(e3,{store:e,view:t})]})]}))}),"cell"===n.mode&&x.Y("style",{children:`.tw-saved-${CSS.escape(a)}{display:none}`})]})}function tM(){let e=r;clearTimeout(i),i=r=void 0,e?.()}function tT(e){clearTimeout(i),i=setTimeout(tM,e)}function t$(e,t,n,i,r={}){let o,a={key:t.storageKey};t.readOnly||y.x(a,i),o=e=>(e.ctrlKey||e.metaKey)&&"s"===e.key.toLowerCase(),e.addEventListener("keydown",e=>o(e)||e.stopPropagation(),{signal:i}),addEventListener("keydown",t=>{t.target instanceof Element&&e.contains(t.target)&&t.target.toggleAttribute("data-lm-suppress-shortcuts",!o(t))},{capture:!0,signal:i});for(let t of(e.addEventListener("pointerdown",e=>e.target.closest("button:not(.tw-grip), .tw-body, .tw-header")?tT(1e3):tM(),{capture:!0,signal:i}),e.addEventListener("click",e=>e.target.matches(".tw-body, .tw-body :not(textarea)")?tT(400):tM(),{signal:i}),e.addEventListener("dblclick",tM,{signal:i}),["keydown","beforeinput","wheel","pointercancel"]))e.addEventListener(t,tM,{capture:!0,passive:!0,signal:i});i.addEventListener("abort",tM),b.X(x.Y(tC,{store:t,view:a,host:{...r,mode:n}}),e),i.addEventListener("abort",()=>b.X(null,e))}b.f.debounceRendering=e=>{i?r=e:queueMicrotask(e)};let tA={error:"That needs the list’s kernel, which has gone."};class t_ extends EventTarget{snapshot;connection="live";unstored=!1;readOnly;storageKey;#t;#n;#i={};#r=new Map;#o;#a;constructor(e,t,n={}){super(),this.#t=e,this.snapshot=e.current(),this.readOnly=!!n.readOnly,this.storageKey=`${n.name??"cell"}:${this.snapshot.widget}`,y.I();let i=this.readOnly?void 0:y.H(this.storageKey);this.#o=i?.typed??{},this.#n=new eO.a(i?.batches??[],e=>this.#s(e)),this.#l(),e.subscribe({snapshot:e=>this.#d(e),reply:e=>this.#r.get(e.id)?.(e),connection:e=>this.#c(e)},t),t.addEventListener("abort",()=>this.#c("gone")),this.#p()}get over(){return"gone"===this.connection||!!this.snapshot.ended}get busy(){return!this.over&&this.now()<(this.snapshot.busy_until??1/0)}now=()=>Date.now()/1e3+(this.#a??0);list(e){return this.snapshot.lists.find(t=>t.key===e)}typed(e){return this.#o[e]??{}}type(e,t){this.#o[e]={...this.typed(e),...t},this.#h()}batches(e){return this.#n.batches.filter(t=>t.key===e)}post(e){this.#n.post(e),this.#h()}notices(e){return this.#i[e]??{}}notify(e,t){this.#i[e]={...this.notices(e),...t},this.#u()}takeOver({key:e,edits:t,words:n},i){let r=i&&this.list(e),o=r?e:0,a=r?C.L(r,this.batches(e)).rows:[];this.type(o,function(e,t,n){if(!n.length)return e;let i={...T(e.draft),only:void 0};return j(i,t,n),{...e,draft:i}}(this.typed(o),a,t)),this.type(0,{message:H([n,this.typed(0).message])})}ask(e,t,n){return new Promise(i=>{if("gone"===this.connection)return i(tA);let r=eO.z(),o=()=>this.#s({type:"request",id:r,key:e,query:t}),a=setInterval(o,2e3),s=()=>{clearInterval(a),this.#r.delete(r)};n?.addEventListener("abort",s),this.#r.set(r,e=>{s(),i(e)}),o()})}#u(){this.dispatchEvent(new Event("change"))}#p(){this.#s({type:"hello"}),"live"!==this.connection||this.over||this.#n.resume()}#c(e){if(this.connection!==e&&"gone"!==this.connection){if(this.connection=e,this.#u(),this.#n.pause(),"gone"===e)for(let e of this.#r.values())e(tA);this.#p()}}#d(e){let{version:t,ping:n,ended:i,lists:r}=this.snapshot;if(e.version<t)return;this.#a=Math.max(this.#a??-1/0,e.now-Date.now()/1e3);let o=r.filter(({key:t})=>R(this.typed(t))&&!e.lists.some(e=>e.key===t));this.snapshot={...e,lists:[...e.lists,...o]},this.#l(),this.#u(),this.over?this.#n.pause():i&&this.#p(),e.ping!==n&&this.#s({type:"hello"})}#h(){let{file:e,lists:t}=this.snapshot,n=this.#n.batches,i=t.map(e=>{var t,n;let i,r;return t=this.batches(e.key),n=this.typed(e.key),i=t.flatMap(e=>e.edits??[]),r=n.draft?q(C.L(e,t).rows,n.draft):[],{key:e.key,edits:[...i,...r,...P(n,e.items)],words:H([...t.map(({action:e})=>C.H(e)),...z.map(e=>n[e])])}}).filter(({edits:e,words:t})=>e.length||t),r=i.length>0||n.length>0,o=this.storageKey,a={key:o,file:e,typed:this.#o,batches:n,unsent:i};this.unstored=!y.U(o,r?a:void 0)&&r,this.#u()}#l(){let e=this.#n.settle(this.snapshot.received);for(let t of e)this.#w(t);e.length&&this.#h()}#w({client:e,seq:t,key:n,edits:i=[],action:r}){let{refusals:o}=this.snapshot,a=o.find(n=>n.client===e&&n.seq===t);if(!a)return;this.notify(this.list(n)?n:0,{error:a.message});let s=new Set(a.edits),l=i.filter((e,t)=>s.has(t)),d=l.length>1||l.flatMap(C.m).length>0,c=a.said?"":C.H(r);this.takeOver({key:n,edits:d?l:[],words:c},!0)}#s(e){if(!this.readOnly&&"live"===this.connection)try{this.#t.send(e)}catch{this.#c("gone")}}}}}]);