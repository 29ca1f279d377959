"use strict";(self.rspackChunktodo_widget=self.rspackChunktodo_widget||[]).push([[1],{32(e,t,i){var r=i(24),n=i.n(r),o=i(25),a=(i.n(o))()(n());a.push([e.id,`.tw-bar {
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

  b {
    font-weight: 600;
  }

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

  .tw-message {
    text-align: left;
  }

  .tw-button {
    color: color-mix(in srgb, var(--tw-accent) 75%, var(--tw-fg));
  }
}
`,""]),i.d(t,{},{A:a})},28(e,t,i){var r=i(24),n=i.n(r),o=i(25),a=(i.n(o))()(n());a.push([e.id,`/* Colours come from JupyterLab, then marimo, then plain defaults. The rest are mixed from them. */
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
`,""]),i.d(t,{},{A:a})},29(e,t,i){var r=i(24),n=i.n(r),o=i(25),a=(i.n(o))()(n());a.push([e.id,`.tw-icon,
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
.tw-primary {
  padding: 0 12px;
  border-color: var(--tw-edge);
  background: var(--tw-bg);
}

.tw-primary {
  border-color: transparent;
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
.tw-staged {
  --tw-tone: var(--tw-accent);
}

.tw-warn {
  --tw-tone: var(--tw-yellow);
}

.tw-error {
  --tw-tone: var(--tw-red);
}

.tw-applied {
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
`,""]),i.d(t,{},{A:a})},33(e,t,i){var r=i(24),n=i.n(r),o=i(25),a=(i.n(o))()(n());a.push([e.id,`.tw-dialog {
  position: fixed;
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
`,""]),i.d(t,{},{A:a})},30(e,t,i){var r=i(24),n=i.n(r),o=i(25),a=(i.n(o))()(n());a.push([e.id,`.tw-header {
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
  rotate: 90deg;
  transition: rotate 0.15s;
}

.tw-folded > .tw-header .tw-icon-chevron {
  rotate: 0deg;
}

.tw-title,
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
  gap: 2px;
  margin-inline-start: auto;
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

  .tw-header > .tw-tag {
    order: 2;
  }

  .tw-current {
    order: 1;
    gap: 8px;
    padding-inline: 4px;
  }

  /* The open list shows both just below. */
  :not(.tw-folded) > .tw-header > :is(.tw-current, .tw-tag),
  .tw-current:not(:has(svg)) {
    display: none;
  }
}
`,""]),i.d(t,{},{A:a})},27(e,t,i){var r=i(24),n=i.n(r),o=i(25),a=i.n(o),s=i(28),l=i(29),d=i(30),c=i(31),p=i(32),h=i(33),u=a()(n());u.i(s.A),u.i(l.A),u.i(d.A),u.i(c.A),u.i(p.A),u.i(h.A),u.push([e.id,`
`,""]),i.d(t,{},{A:u})},31(e,t,i){var r=i(24),n=i.n(r),o=i(25),a=(i.n(o))()(n());a.push([e.id,`.tw-rows {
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
.tw-text,
.tw-body > .tw-note:not(.tw-field) {
  display: block;
  width: fit-content;
  white-space: pre-wrap;
  overflow-wrap: anywhere;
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

.tw-hold {
  opacity: 0;

  .tw-line:is(:hover, :focus-within) & {
    opacity: 1;
  }

  @media (hover: none) {
    opacity: 0.6;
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

.tw-drop-before::after,
.tw-drop-after::after {
  content: "";
  position: absolute;
  inset: 0 6px auto;
  border-top: 2px solid var(--tw-accent);
}

.tw-drop-after::after {
  inset: auto 6px 0;
}

.tw-new {
  display: flex;
  align-items: flex-start;
  gap: 4px;
  padding: 0 6px 8px 10px;

  .tw-editing + & {
    padding-left: 34px;

    /* As wide as a row's dropdown, and in line with it. */
    .tw-button {
      width: 120px;
      margin-right: 56px;
    }

    @container (max-width: 440px) {
      gap: 2px;
      padding-inline: 28px 6px;

      .tw-button {
        width: 88px;
        margin: 0;
      }
    }
  }

  .tw-field {
    flex: 1;
  }

  .tw-button {
    height: 26px;
  }
}
`,""]),i.d(t,{},{A:a})},26(e,t,i){let r,n;i.d(t,{Store:()=>eQ,mount:()=>eG});var o=i(17),a=i.n(o),s=i(18),l=i.n(s),d=i(19),c=i.n(d),p=i(20),h=i.n(p),u=i(21),w=i.n(u),g=i(22),f=i.n(g),v=i(27),m={};m.styleTagTransform=f(),m.setAttributes=h(),m.insert=c().bind(null,"head"),m.domAPI=l(),m.insertStyleElement=w(),a()(v.A,m),v.A&&v.A.locals&&v.A.locals;var b=i(34),x=i(35),y=i(15),k=i(36),Y=i(9),M=i(8);let C=e=>({only:e,entries:{},places:[],added:0}),T=(e=C())=>({...e,entries:{...e.entries},places:[...e.places]});function $(e,t){let i=Object.values(t.entries),r=Y.$(i.length?e:[]),n=new Map,o=[];for(let{was:e,near:t,fields:a}of i){let i=r.get(e.id);i||o.push(t);let s=i&&!i.removed?i:{...e,dropped:e.id>0};n.set(e.id,{...s,...a})}return Y.F(e,n,[...o,...t.places])}let A=(e,t,i)=>({id:e,after:t?.id??0,before:i?.id??0});function O(e,t,i,r={}){let n=t.indexOf(i),o=A(i.id,t[n-1],t[n+1]),a=e.entries[i.id]??{was:i,near:o,fields:{}};e.entries[i.id]={...a,fields:{...a.fields,...r}}}function E(e,t,i=0){let r=-++e.added;return e.entries[r]={was:{id:r,text:""},near:{id:r},fields:t},e.places.push({id:r,before:i}),r}function S(e,t){let i,r=Y.$(e.filter(e=>!e.removed&&!e.unborn)),n=$(e,t).filter(e=>!e.removed&&!(!e.text.trim()&&!(e.id<0&&e.note?.trim()))),o=Y.$(n),a=n.filter(e=>r.has(e.id)),s=[...r.keys()].filter(e=>o.has(e)),l=a.some((e,t)=>e.id!==s[t]),d=e=>{let i=t.entries[e];return!(!i||r.has(e))&&(e<0||i.was.provisional&&L(i.was,i.fields).length>0)},c=Y.$(t.places),p=e=>{let i=t.entries[e];return!(!i||r.has(e)||d(e))&&!i.was.provisional&&(c.has(e)||L(i.was,i.fields).length>0)},h=[],u=[];for(let{id:e,text:t,status:o,note:a}of n.toReversed())r.has(e)||p(e)?((!r.has(e)||l&&c.has(e))&&h.push({op:"move",id:e,before:i}),i=e):d(e)&&u.push({op:"add",text:t.trim(),status:o,note:a?.trim()||void 0,before:i});let w=Object.values(t.entries).flatMap(({was:e,fields:t})=>{let{id:i}=e;return d(i)?[]:o.has(i)?L(r.get(i)??e,t):r.has(i)?[{op:"delete",id:i}]:[]});return[...h,...u.reverse(),...w]}function L(e,{text:t,status:i,note:r}){let{id:n}=e,o=[];return t&&t.trim()!==e.text&&o.push({op:"rename",id:n,text:t.trim()}),i&&i!==(e.status??"pending")&&o.push({op:"set_status",id:n,status:i}),"string"==typeof r&&r.trim()!==(e.note??"")&&o.push({op:"set_note",id:n,note:r.trim()||null}),o}let D=/^(?:(?:[-*+•]|\d+[.)])\s+)?(?:\[([ xX✓~/!s-]?)\](?:\s+|$))?(.*)$/su,_={x:"completed","✓":"completed","-":"in_progress","~":"in_progress","/":"in_progress","!":"blocked",s:"skipped"};function F(e){let t=e.split(/[\r\n]+/).flatMap(e=>e.trim()||[]);return e.includes("\n")?t.flatMap(e=>{let[,t="",i]=D.exec(e)??[];return i?{text:i,status:_[t.toLowerCase()]}:[]}):t.map(e=>({text:e}))}let I=e=>e.length>2e3&&[...e.trim()].length>2e3;var j=i(7);let q={newTodo:"",feedback:""},H=({newTodo:e})=>F(e).map(({text:e="",status:t})=>({op:"add",text:e,status:t}));class z{store;list;batches;marks;proposed;holds;live;rows;constructor(e,t){this.store=e,this.list=t,this.batches=e.batches(t.key);let{rows:i,marks:r,proposed:n,holds:o}=M.L(t,this.batches);[this.live,this.marks,this.proposed,this.holds]=[i,r,n,o];let{draft:a}=this.typed;this.rows=a?$(this.live,a):this.live,this.editing&&(this.rows=this.rows.filter(e=>!e.removed))}get typed(){return this.store.typed(this.list.key)}get subtasks(){return j.C(this.store.snapshot.value,this.list)}get editing(){return!!this.typed.draft&&!this.typed.draft.only}isSending(...e){return this.batches.some(({action:t})=>t&&e.includes(t.op))}type(e){this.store.type(this.list.key,e)}open(e){let t=T(this.typed.draft);t.only=e?.id,e&&O(t,this.rows,e),this.type({draft:t})}change(e,t){let i=this.live.find(({id:t,removed:i})=>t===e.id&&!i);this.inDraft(r=>{let n;O(r,this.rows,e,t),i&&t&&((n=r.entries[i.id]?.fields??{}).text===i.text&&delete n.text,n.note===(i.note??"")&&delete n.note,n.status===(i.status??"pending")&&delete n.status)})}move(e,t){this.inDraft(i=>{var r;let n;r=this.rows,O(i,r,e),i.places.at(-1)?.id===e.id&&i.places.pop(),n=r.filter(t=>t.id!==e.id),i.places.push(A(e.id,n[t-1],n[t]))})}tick({id:e,status:t}){let{staged:i,items:r}=this.list,n=i.find(t=>t.id===e&&"status"===t.kind),o=n?.old??r.find(t=>t.id===e)?.status;this.send([{op:"set_status",id:e,status:"completed"===t?o&&"completed"!==o?o:"pending":"completed"}])}split(e,t){let i=F(t),r=Math.max(0,i.findIndex(({text:t})=>t===e.text.trim())),n=this.rows[this.rows.indexOf(e)+1]?.id;this.inDraft(t=>{let{text:o="",status:a=e.status}=i[r]??{};for(let n of(O(t,this.rows,e,a===e.status?{text:o}:{text:o,status:a}),i.slice(0,r)))E(t,n,e.id);for(let e of i.slice(r+1))E(t,e,n)})}addNewTodo(){let{draft:e,newTodo:t}=this.typed;if(e&&this.editing)this.inDraft(e=>{for(let i of F(t))E(e,i)});else if(!this.send(H(this.typed)))return;this.type({newTodo:""})}edits(){let{draft:e}=this.typed;return e?[...S(this.live,e),...this.editing?H(this.typed):[]]:[]}save(e){let t=this.send(this.edits(),e);return t&&this.close(),t}close(){this.store.setError(this.list.key),this.type({draft:void 0,newTodo:this.editing?"":this.typed.newTodo})}answer(e,t){"approve"===e?this.save({op:e,proposal:t}):(this.act({op:e,proposal:t,feedback:this.typed.feedback.trim()||void 0}),this.type({feedback:""}))}act(e){this.send([],e)}send(e,t){var i;let r,n,{store:o,list:a}=this,s=(i=a.items.length,r=t=>e.filter(e=>e.op===t).length,(n=e.flatMap(M.m).find(I))?`A text or note holds at most 2,000 characters. Shorten “${n.slice(0,30)}…”.`:i+r("add")-r("delete")>1e4?"A list holds at most 10,000 items.":new Blob([JSON.stringify(e)]).size>4194304?"At most 4 MB can be saved at once.":void 0);return o.setError(a.key,s),!s&&(e.length||t)&&o.post({key:a.key,edits:e,action:t}),!s}inDraft(e){if(!this.typed.draft)return;let t=T(this.typed.draft);e(t),this.type({draft:t})}}let R=(e,t)=>j.x(e.snapshot.value,t).some(({key:t,proposal:i,offer:r,waiting_on:n})=>{let{draft:o,newTodo:a,feedback:s}=e.typed(t),l=o||a||s||e.errors.value[t];return i||r||n.length||l});var B=i(37);let K=()=>`tw${Math.random().toString(36).slice(2)}`;class J{batches;#e=K();#t=0;#i=!1;#r;#n;constructor(e,t){this.batches=B.O(e),this.#n=t}post(e){let t={type:"batch",client:this.#e,seq:++this.#t,...e};this.batches.value=[...this.batches.value,t],this.#i&&(this.#o(1e3),this.#n(t))}settle(e){let t=t=>t.seq<=(e[t.client]??0),i=this.batches.value.filter(t);return i.length&&(this.batches.value=this.batches.value.filter(e=>!t(e))),this.batches.value.length||clearTimeout(this.#r),i}resume(){this.#i=!0,this.#a(1e3)}pause(){this.#i=!1,clearTimeout(this.#r)}#a(e){for(let t of(this.batches.value.length&&this.#o(e),this.batches.value))this.#n(t)}#o(e){clearTimeout(this.#r),this.#r=setTimeout(()=>this.#a(Math.min(2*e,3e4)),e)}}let N=()=>k.W(e=>e+1,0)[1];function P(e,t){let i=N();k.v(()=>{if(!e||e<t()-1)return;let r=setTimeout(i,Math.max(50,1e3*(e-t())));return()=>clearTimeout(r)})}function U(){let[e]=k.J(K),[t,i]=k.J(),[r,n]=k.J(!1),o=N(),a=k.l(null),s=k.l(void 0),l=k.l(!1),d=k.l(void 0),c=(t,i)=>`${e}-${t}${i??""}`,p=e=>a.current?.querySelector(`#${e}`);return k.e(()=>{let e=l.current&&a.current?.querySelector(".tw-scroller");e&&(e.scrollTop=e.scrollHeight),l.current=!1;let t=s.current&&p(s.current);s.current=void 0,t&&!t.matches(":focus")?(t.focus(),t instanceof HTMLTextAreaElement&&(t.selectionStart=t.value.length)):t?t.scrollIntoView({block:"nearest"}):d.current?.isConnected===!1&&(d.current=void 0,document.activeElement===document.body&&p(c("fold"))?.focus({preventScroll:!0}))}),{focus:{id:c,to:(e,t)=>{s.current=c(e,t),t&&i(t),o()},showEnd:()=>{l.current=!0},row:t,setRow:i,inside:r},rootProps:{ref:a,onFocusIn:e=>{d.current=e.target,n(!0)},onFocusOut:({target:e,relatedTarget:t})=>{queueMicrotask(()=>{e.isConnected&&document.hasFocus()&&!(a.current?.contains(t)||e.matches(":focus"))&&(d.current=void 0,n(!1),s.current||i(void 0))})}}}}let W=x.q({mode:"cell"}),X={pending:"Pending",in_progress:"In Progress",completed:"Completed",blocked:"Blocked",skipped:"Skipped"},G=e=>X[e??"pending"],Q=e=>`${e}`.replace(/\B(?=(\d{3})+$)/g,","),V=(e,t)=>`${Q(e)} ${t}${1===e?"":"s"}`;function Z(e){let t=Math.max(0,Math.floor(e)),i=Math.floor(t/60),r=Math.floor(i/60);return i?r?r<24?`${r}h ${i%60}m`:`${Math.floor(r/24)}d ${r%24}h`:`${i}m ${t%60}s`:`${t}s`}let ee={add:"Added",delete:"Removed",rename:"Reworded",status:"Status",note:"Note",section:"Section",move:"Moved",hold:"Held",release:"Released"},et=e=>"status"===e.kind?G(e.new):ee[e.kind],ei=(...e)=>e.filter(Boolean).join(" "),er={chevron:"M6 4l4 4-4 4",up:"M4.5 10L8 6.5l3.5 3.5",down:"M4.5 6.5L8 10l3.5-3.5",undo:"M6 3.5L3 6.5l3 3M3 6.5h6.5a3 3 0 010 6H7",pause:"M6 4v8M10 4v8",note:"M3.5 4.5h9M3.5 8h9M3.5 11.5h5",grip:"M6 4h.01M10 4h.01M6 8h.01M10 8h.01M6 12h.01M10 12h.01",history:"M8 5v3l2 1.5M8 2.5a5.5 5.5 0 100 11 5.5 5.5 0 000-11",close:"M4.5 4.5l7 7M11.5 4.5l-7 7"},en=({name:e})=>b.Y("svg",{class:`tw-icon tw-icon-${e}`,viewBox:"0 0 16 16","aria-hidden":"true",children:b.Y("path",{d:er[e]})}),eo="M8 2a6 6 0 100 12A6 6 0 008 2z",ea={pending:[eo],in_progress:[eo,"M8 4.5a3.5 3.5 0 010 7z"],completed:[eo,"M5.3 8.2l1.9 1.9 3.5-3.9"],blocked:["M5.5 2h5L14 5.5v5L10.5 14h-5L2 10.5v-5z","M8 5v3.4M8 11h.01"],skipped:[eo,"M3.9 12.1l8.2-8.2"]},es=({status:e="pending"})=>b.p("svg",{class:`tw-status tw-status-${e}`,viewBox:"0 0 16 16","aria-hidden":"true",children:[b.Y("path",{d:ea[e][0]}),b.Y("path",{d:ea[e][1]})]});function el(e){let{onClick:t,children:i,kind:r="quiet",icon:n,label:o,disabled:a,...s}=e;return b.p("button",{type:"button",title:o,"aria-label":o,"aria-disabled":a||void 0,...s,class:ei(`tw-button tw-${r}`,n&&!i&&"tw-square",e.class),onClick:e=>a||e.detail>1||t(),children:[n&&b.Y(en,{name:n}),i]})}let ed=({tone:e,message:t,detail:i,children:r})=>b.p("div",{class:`tw-bar tw-${e??"muted"}`,role:"error"===e?"alert":void 0,children:[b.Y("span",{class:"tw-message",children:t}),i,r&&b.Y("span",{class:"tw-buttons",children:r})]}),ec={agent:"The agent",user:"You",program:"The program"};function ep({editor:e,focus:t}){let{store:i,list:r}=e;k.e(()=>i.askHistory(r.key),[i,r.key]);let n=i.history.value[r.key],o=r.last_update.toReversed(),a=o.at(-1)?.number??1/0,s=n?.revisions.filter(e=>e.number<a)??[],l=n&&o.length?a-(n.revisions[0]?.number??0)-1:0,d=n?.revisions.at(-1)?.number,c=i=>b.Y(eh,{editor:e,focus:t,revision:i},i.number);return b.p("div",{class:"tw-changes",role:"group","aria-label":"History",tabIndex:0,children:[r.dropped.length>0&&b.Y("div",{class:"tw-section",children:"Dropped by the agent"}),r.dropped.map(({id:i,text:r})=>b.p("div",{class:"tw-entry",children:[b.Y("span",{class:"tw-message",id:t.id("dropped",i),dir:"auto",children:r}),b.Y(el,{"aria-describedby":t.id("dropped",i),disabled:e.marks.get(i)?.state==="sending",onClick:()=>e.send([{op:"bring_back",id:i}]),children:"Bring back"})]},i)),b.Y("div",{class:"tw-section",children:"Last update"}),o.length?o.map(c):b.Y("div",{class:"tw-entry tw-muted",children:"Nothing has changed yet."}),(s.length>0||l>0)&&b.Y("div",{class:"tw-section",children:"History"}),l>0&&b.Y(el,{class:"tw-more",icon:"up",onClick:()=>i.askHistory(r.key),children:V(l,"newer revision")}),s.map(c),!n?.complete&&!i.over&&b.Y(el,{class:"tw-more",icon:"down",onClick:()=>i.askHistory(r.key,d),children:"Older revisions"})]})}function eh({editor:e,focus:t,revision:i}){let{author:r,action:n,changes:o,more:a}=i,s=t.id("revision",i.number),l=new Date(1e3*i.at),d=l.toDateString()===new Date().toDateString();return b.p("div",{class:"tw-revision",children:[b.p("div",{class:"tw-entry",children:[b.p("span",{class:"tw-message",id:s,children:[b.Y("b",{children:ec[r]})," ",n," ",b.p("span",{class:"tw-time",children:[d?l.toLocaleTimeString():l.toLocaleString()," \xb7 revision ",i.number]})]}),i.number!==e.list.revision&&b.Y(el,{"aria-describedby":s,title:"Put the list back as it was after this revision",disabled:e.store.over||e.isSending("restore"),onClick:()=>e.act({op:"restore",revision:i.number}),children:"Restore"})]}),b.p("div",{class:"tw-steps",children:[o.map(e=>b.Y(eu,{change:e},`${e.kind}${e.id}`)),!!a&&b.p("span",{class:"tw-muted tw-rest",children:["and ",Q(a)," more"]})]})]})}let eu=({change:e})=>b.p(b.F,{children:[b.Y("span",{class:"tw-muted",children:et(e)}),b.p("span",{children:["rename"===e.kind&&b.p(b.F,{children:[b.Y("del",{dir:"auto",children:e.old})," →"," "]}),b.Y("bdi",{children:e.text})," ",("note"===e.kind||"section"===e.kind)&&b.Y("span",{class:"tw-muted",children:e.new?b.Y("q",{dir:"auto",children:e.new}):"(cleared)"})]})]}),ew=e=>e.isComposing||229===e.keyCode;function eg({id:e,label:t,value:i,placeholder:r,onInput:n,onLines:o,...a}){return b.Y("div",{class:ei("tw-field",a.class),"data-value":i,children:b.Y("textarea",{id:e,rows:1,dir:"auto","data-jp-suppress-context-menu":!0,"aria-label":t,"aria-invalid":I(i)||void 0,placeholder:r,value:i,onFocus:a.onFocus,onBlur:a.onBlur,onPaste:e=>{let t=e.clipboardData?.getData("text/plain");if(!o||!t?.includes("\n"))return;e.preventDefault();let{selectionStart:r,selectionEnd:n}=e.currentTarget;o(i.slice(0,r)+t+i.slice(n))},onInput:({currentTarget:{value:e}})=>o&&e.includes("\n")?o(e):n(e),onKeyDown:e=>{!("Enter"!==e.key||!a.onEnter||ew(e))&&(e.preventDefault(),e.ctrlKey||e.metaKey||a.onEnter())}})})}function ef({editor:e,focus:t}){let[i,r]=k.J(!1),{editing:n,typed:o,rows:a,list:s}=e;k.e(()=>{t.inside||r(!1)},[t.inside]);let l=!a.length&&!s.offer&&!s.proposal;if(!n&&!l&&!o.newTodo&&!i)return null;let d=()=>{e.addNewTodo(),n&&t.showEnd(),t.to("new")};return b.p("div",{class:"tw-new",onFocusIn:()=>r(!n),children:[b.Y(eg,{id:t.id("new"),label:"New todo",placeholder:"Type a todo, or paste a list",value:o.newTodo,onInput:t=>e.type({newTodo:t}),onLines:t=>{e.type({newTodo:t}),d()},onEnter:d}),b.Y(el,{kind:"plain",onClick:d,children:"+ Add Todo"})]})}function ev({editor:e,focus:t,save:i,cancel:r}){let n=e.edits().length;return b.p(ed,{message:n?`${V(n,"change")} to send`:"Drag or Alt+↑↓ to reorder",children:[b.Y(el,{id:t.id("cancel"),kind:"plain",onClick:r,children:"Cancel"}),b.Y(el,{kind:e.list.proposal?"plain":"primary",title:"Ctrl+Enter",onClick:i,children:"Save"})]})}function em({editor:e}){let{list:t,store:i,batches:r}=e,n=new Set(t.staged.map(e=>e.id)).size;if(i.over||t.proposal||!n&&!r.some(e=>e.edits?.length))return null;let o=e.isSending("apply");return b.p(ed,{message:r.length?"Sending to the kernel…":`${V(n,"edit")} will reach the agent at its next update`,children:[b.Y(el,{disabled:o,onClick:()=>e.act({op:"take_back"}),children:"Take back all"}),b.Y(el,{kind:"plain",disabled:o,onClick:()=>e.act({op:"apply"}),children:"Apply now"})]})}let eb=({list:e})=>e.title||(e.key?"Subtask":"Todo list"),ex=e=>e.detail>1&&e.preventDefault();function ey({editor:e,toggle:t,onClick:i,children:r}){let n=e.live.filter(e=>!e.removed),o=n.filter(M.$).length,a=M.u(n),s=M.g(n);return b.p("div",{class:"tw-header",onClick:e=>e.target.closest("button")||i(),onMouseDown:ex,children:[t,b.Y("span",{class:"tw-title",dir:"auto",title:eb(e),children:eb(e)}),n.length>0&&b.p(b.F,{children:[b.Y("span",{class:"tw-progress",role:"progressbar","aria-label":"Finished","aria-valuenow":o,"aria-valuemax":n.length,children:b.Y("span",{style:{width:`${100*o/n.length}%`}})}),b.p("span",{class:"tw-count",children:[Q(o),"/",Q(n.length)]})]}),a>0&&b.p("span",{class:"tw-tag tw-error",children:[Q(a)," blocked"]}),b.p("span",{class:"tw-current",children:[s&&b.Y(es,{status:s.status}),b.Y("span",{dir:"auto",title:s?.text,children:s?.text??(n.length>0&&"All done")})]}),r]})}let ek={live:"",reconnecting:"The kernel cannot be reached. Your changes will be sent when it is back.",gone:"No kernel is behind this list. Run its cell again; what you type here is kept."};function eY({store:e}){let t=e.snapshot.value.ended||ek[e.connection.value]||e.unstored.value&&"The browser cannot store your changes. Reloading now would lose them.";return t?b.Y(ed,{tone:"warn",message:t}):null}function eM({editor:{store:e,list:t}}){let i=e.errors.value[t.key];return i?b.Y(ed,{tone:"error",message:i,children:b.Y(el,{icon:"close",label:"Close message",onClick:()=>e.setError(t.key)})}):null}function eC({list:e,show:t}){let i=new Set(e.dropped.map(e=>e.id)),r=e.last_update.flatMap(e=>e.changes).filter(e=>"delete"===e.kind&&i.has(e.id));return r.length?b.Y(ed,{message:b.p(b.F,{children:["The agent dropped"," ",r.length===i.size?V(i.size,"unfinished item"):"unfinished items"]}),children:b.Y(el,{onClick:t,children:"Show"})}):null}function eT({store:e,view:t}){let[i,r]=k.J();return k.v(()=>{let e=()=>{let e=y.T(t);r(e.length?e:void 0)};return e(),addEventListener(y.u,e),()=>removeEventListener(y.u,e)},[t]),b.Y(b.F,{children:i?.map(({key:t,file:i,unsent:r})=>{let n=!!i&&i===e.snapshot.value.file,o=r.flatMap(e=>e.edits),a=[...o.flatMap(M.m),...r.flatMap(e=>e.feedback||[])];return a.length||n&&o.length?b.p(ed,{tone:"warn",message:b.p(b.F,{children:["An earlier list closed before it got"," ",a.length?"what you typed:":"your changes.",a.slice(0,10).map((e,t)=>b.Y("q",{dir:"auto",children:e},t)),a.length>10&&` and ${a.length-10} more`]}),children:[b.Y(el,{kind:"plain",onClick:()=>y.U(t),children:"Discard"}),b.Y(el,{kind:"primary",onClick:()=>{for(let t of r)e.takeOver(t,n);y.U(t)},children:"Use here"})]},t):null})})}function e$({editor:e,focus:t}){let{list:i,store:r,typed:n}=e;return b.p(b.F,{children:[i.proposal&&b.Y(eA,{editor:e,focus:t,proposal:i.proposal}),!i.proposal&&n.feedback&&b.Y(ed,{tone:"warn",message:b.p(b.F,{children:["The proposal is closed, and your feedback was not sent:"," ",b.Y("q",{dir:"auto",children:n.feedback})]}),children:b.Y(el,{kind:"plain",onClick:()=>e.type({feedback:""}),children:"Discard"})}),i.waiting_on.map(t=>b.Y(ed,{tone:"warn",message:b.p(b.F,{children:["The agent is waiting at"," ",b.Y("q",{dir:"auto",children:i.items.find(e=>e.id===t)?.text})]}),children:b.Y(el,{kind:"primary",disabled:r.over||!e.holds.has(t),onClick:()=>e.save({op:"release",id:t}),children:"Continue"})},t)),i.offer&&b.Y(eO,{editor:e,focus:t,steps:i.offer})]})}function eA({editor:e,focus:t,proposal:i}){let r=e.isSending("approve","reject"),n=r||e.store.over,o=new Set(i.changes.map(e=>e.id)).size;return b.p(ed,{tone:"ask",message:r?"Your answer is on its way…":`The agent proposes ${V(o,"change")}`,detail:b.Y(eg,{id:t.id("feedback"),label:"Feedback",placeholder:"If you reject it, say why (optional)",value:e.typed.feedback,onInput:t=>e.type({feedback:t})}),children:[b.Y(el,{kind:"plain",disabled:n,onClick:()=>e.answer("reject",i.id),children:"Reject"}),b.Y(el,{kind:"primary",disabled:n,onClick:()=>e.answer("approve",i.id),children:"Approve"})]})}function eO({editor:e,steps:t}){let i=e.store.over||e.isSending("adopt","dismiss");return b.p(ed,{tone:"ask",message:b.p(b.F,{children:["The agent wrote a plan of ",V(t.length,"step"),". Track it here?"]}),detail:b.p("div",{class:"tw-steps",children:[t.slice(0,12).flatMap((e,t)=>[b.Y("span",{class:"tw-muted",children:t+1}),b.Y("span",{dir:"auto",children:e})]),t.length>12&&b.p("span",{class:"tw-muted tw-rest",children:["and ",Q(t.length-12)," more"]})]}),children:[b.Y(el,{kind:"plain",disabled:i,onClick:()=>e.act({op:"dismiss"}),children:"Dismiss"}),b.Y(el,{kind:"primary",disabled:i,onClick:()=>e.act({op:"adopt"}),children:"Adopt"})]})}let eE=e=>[...e?.firstElementChild?.children??[]],eS=(e,t)=>eE(e).find(e=>e.dataset.id===`${t}`);function eL({box:e,rows:t,kept:i,bounded:r,rowHeight:n,focusable:o,draw:a}){let s=N(),l=k.l({place:0});l.current=r?function(e,t){if(!e.id)return e;let i=t.findIndex(t=>t.id===e.id);return i>=0&&t[i+1]?.id===e.nextId?{...e,place:i}:eD(t,Math.min(e.place,t.length-1))}(l.current,t):{place:0};let d=l.current.id&&e.current?.scrollTop;k.e(()=>{let{id:t,top:i}=l.current,r=t&&eS(e.current,t);r&&e.current?.clientHeight&&(l.current.top=r.offsetTop,void 0!==i&&i!==r.offsetTop&&(e.current.scrollTop=(d||0)+r.offsetTop-i))});let c=Math.floor(l.current.place/8),[p,h]=[8*c-24,(c+1)*8+24],u=[],w=0;return t.forEach((e,o)=>{let s=0===o||o===t.length-1;!r||s||o>=p&&o<h||i.has(e.id)?(u.push(a(e,o,w*n)),w=0):w++}),b.Y("div",{ref:e,class:ei("tw-scroller",r&&"tw-bounded"),tabIndex:o&&r?0:void 0,onScroll:()=>{e.current?.clientHeight&&(l.current=function(e,t,i){let{scrollTop:r,clientHeight:n}=e,o=eE(e).find(e=>e.offsetTop+e.offsetHeight>r);if(!o||r<=0)return{place:0};let a=Number(o.dataset.place);if(o.offsetTop<r+n)return eD(t,a,o.offsetTop);let s=Math.ceil((o.offsetTop-r)/i);return eD(t,a-s,o.offsetTop-s*i)}(e.current,t,n),Math.floor(l.current.place/8)!==c&&s())},children:b.Y("ul",{children:u})})}function eD(e,t,i){return{place:t,id:e[t]?.id,nextId:e[t+1]?.id,top:i}}function e_(e,t){let i=Math.min(t,e.getBoundingClientRect().bottom),r=eE(e),n=r.find(e=>e.getBoundingClientRect().bottom>i)??r.at(-1);if(!n)return;let{top:o,height:a}=n.getBoundingClientRect();return{id:Number(n.dataset.id),side:i<o+a/2?"before":"after"}}let eF=e=>"status"===e.kind?`${G(e.old)} → ${et(e)}`:et(e);function eI(e){let{editor:t,focus:i,row:r}=e,{id:n}=r,o=t.marks.get(n),a=t.proposed.get(n),s=(e,r)=>!t.store.readOnly&&b.Y(el,{icon:"undo",label:e,"aria-describedby":i.id("text",n),onClick:r});return b.p("div",{class:"tw-meta",children:[b.Y(eH,{...e}),!a&&b.Y(ez,{store:t.store,row:r}),a&&b.Y("span",{class:"tw-change",children:a[0]?.kind==="add"?"Added":a.map(eF).join(", ")}),r.dropped?b.Y(ej,{}):o&&b.Y(eq,{mark:o,over:t.store.over}),o?.state==="staged"?s("Take back",()=>t.act({op:"take_back",id:n})):a&&r.removed&&s("Bring back",()=>t.send([{op:"bring_back",id:n}]))]})}let ej=()=>b.Y("span",{class:"tw-tag tw-warn",title:"This item has left the list. Changing it brings it back.",children:"Dropped"});function eq({mark:{state:e,changes:t},over:i}){let r=t.map(e=>"rename"===e.kind?`Was: ${e.old}`:eF(e));return b.Y("span",{class:`tw-tag tw-${e}`,title:r.join("\n"),children:{sending:i?"Not sent":"On its way",staged:"Staged",applied:"Applied"}[e]})}function eH({editor:e,focus:t,row:i}){let{id:r}=i,n=e.holds.has(r),o=!e.store.readOnly&&!i.removed&&r>0&&(n||!M.$(i));return b.p(b.F,{children:[n&&b.Y("span",{class:"tw-tag tw-warn",children:e.list.waiting_on.includes(r)?"Waiting":"Held"}),o&&b.Y(el,{icon:"pause",class:n?"tw-held":"tw-hold",label:n?"Release":"Hold",title:n?"Release: let the agent go on":"Hold: make the agent wait for you here","aria-describedby":t.id("text",r),onClick:()=>e.act({op:n?"release":"hold",id:r})})]})}function ez({store:e,row:t}){let{started_at:i,finished_at:r}=t,n=i&&"in_progress"===t.status,o=(n?e.now():r??0)-(i??1/0),a=e.busy?1:60;return(P(n?i+a*(Math.floor(o/a)+1):void 0,e.now),n&&!e.busy)?b.p("span",{class:"tw-time",children:["started ",`${o<60?"<1m":Z(o).split(" ")[0]} ago`]}):o>=1?b.Y("span",{class:"tw-time",children:Z(o)}):null}function eR({editor:e,focus:t,row:i,index:r,onGrab:n}){let{id:o,status:a="pending"}=i,{rows:s}=e,[l,d]=k.J(!1),[c,p]=k.J(),h={"aria-describedby":t.id("text",o)},u=(e=s[r+1])=>e&&!e.unborn?t.to("text",e.id):t.to("new");return b.p("div",{class:"tw-line","data-change":e.proposed.get(o)?.[0]?.kind,onKeyDown:n=>{let a={ArrowUp:-1,ArrowDown:1}[n.key],l=n.target;a&&(n.altKey||l.id===t.id("grip",o))&&(n.preventDefault(),s[r+a]&&e.move(i,r+a),t.to(l.id.match(/-([a-z]+)/)?.[1]??"text",o))},onFocusIn:()=>e.change(i),children:[b.Y("button",{type:"button",id:t.id("grip",o),class:"tw-button tw-quiet tw-square tw-grip","aria-label":`Move, at ${r+1} of ${s.length}`,title:"Drag, or press Alt+↑ or Alt+↓",onPointerDown:e=>n(o,e),...h,children:b.Y(en,{name:"grip"})}),b.p("div",{class:"tw-body",children:[b.Y(eg,{id:t.id("text",o),label:"Text",placeholder:"Left empty, this item is deleted",value:i.text,onInput:t=>e.change(i,{text:t}),onLines:t=>e.split(i,t),onEnter:u}),(l||i.note)&&b.Y(eg,{id:t.id("note",o),class:"tw-note",label:"Note",placeholder:"Note",value:c??i.note??"",onFocus:()=>{d(!0),p(i.note??"")},onBlur:()=>p(void 0),onInput:t=>{p(t),e.change(i,{note:t})}})]}),b.p("div",{class:"tw-meta",children:[i.dropped&&b.Y(ej,{}),b.p("span",{class:"tw-select",children:[b.Y(es,{status:a}),b.Y("select",{id:t.id("status",o),"aria-label":"Status",value:a,onChange:t=>e.change(i,{status:t.currentTarget.value}),...h,children:Object.entries(X).map(([e,t])=>b.Y("option",{value:e,children:t},e))}),b.Y(en,{name:"down"})]}),b.Y(el,{id:t.id("annotate",o),icon:"note",label:"Write a note",onClick:()=>{d(!0),t.to("note",o)},...h}),b.Y(el,{id:t.id("delete",o),icon:"close",label:"Delete",onClick:()=>{e.change(i,{removed:!0}),u(s[r+1]??s[r-1])},...h})]})]})}function eB({neighbours:e,...t}){let{editor:i,focus:r,row:n}=t,{id:o,text:a,status:s,note:l}=n,d=i.proposed.get(o),c=i.store.readOnly||n.removed||o<0,p=e=>{let t=d?.find(t=>t.kind===e)?.old;return t&&b.Y("del",{class:"tw-note",dir:"auto",children:t})},h=()=>{let{draft:e}=i.typed;!c&&!i.editing&&e?.only!==o&&(!e||i.save())&&(i.open(n),r.to("text",o))};return b.p("div",{class:"tw-line","data-change":d?.[0]?.kind,children:[i.store.readOnly?b.Y("span",{class:"tw-circle",role:"img","aria-label":G(s),children:b.Y(es,{status:s})}):b.Y("button",{type:"button",role:"checkbox",id:r.id("circle",o),class:"tw-circle",title:n.removed?"Removed":G(s),"aria-labelledby":r.id("text",o),"aria-checked":"completed"===s,"aria-disabled":c||void 0,onClick:e=>c||e.detail>1||i.tick(n),onKeyDown:t=>{let i=e[["ArrowUp","ArrowDown"].indexOf(t.key)];if(i)r.to("circle",i.id);else{if("F2"!==t.key)return;h()}t.preventDefault()},children:b.Y(es,{status:s})}),b.p("div",{class:"tw-body",onDblClick:h,children:[i.typed.draft?.only===o?b.Y(eK,{...t}):b.Y("div",{id:r.id("text",o),class:"tw-text",dir:"auto",children:a}),p("rename"),l&&b.Y("div",{class:"tw-note",dir:"auto",children:l}),p("note")]}),b.Y(eI,{...t})]})}function eK({editor:e,focus:t,row:i}){return b.Y(eg,{id:t.id("text",i.id),label:"Text",value:i.text,onInput:t=>e.change(i,{text:t}),onLines:t=>e.split(i,t),onEnter:()=>e.save()&&t.to("circle",i.id),onBlur:()=>e.typed.draft?.only===i.id&&document.hasFocus()&&e.save()})}function eJ({editor:e,focus:t,open:i,whole:r,List:n}){let{store:o,list:a,editing:s,marks:l,subtasks:d}=e,c=o.snapshot.value,p=e=>b.Y(n,{editor:new z(o,e)},e.key),h=d.filter(e=>R(o,e)).map(e=>e.parent_item),u=k.l(e.rows),w=M.Q(e.rows,u.current,h);u.current=w;let[g,f]=k.J({earlier:!1,later:!1}),v=k.l(null),m=function(e,t){let[i,r]=k.J(),[n,o]=k.J(),a=k.l(t);return a.current=t,k.e(()=>{let t=e.current;if(!i||!t)return;let n=new AbortController,s={signal:n.signal,capture:!0},l=i.y,d=()=>{r(void 0),o(void 0)},c=()=>{if(!n.signal.aborted){if(l!==i.y){let{top:e,bottom:i}=t.getBoundingClientRect(),r=Math.min(0,l-e-24)+Math.max(0,l-i+24);t.scrollTop+=r/2;let n=e_(t,l);o(e=>e?.id===n?.id&&e?.side===n?.side?e:n)}requestAnimationFrame(c)}};return addEventListener("pointermove",e=>{l=e.clientY},s),addEventListener("pointerup",e=>{var r,n,o;let s,l;e.clientY!==i.y&&(r=a.current,n=i.id,o=e_(t,e.clientY),s=r.rows.find(e=>e.id===n),l=r.rows.filter(e=>e!==s).findIndex(e=>e.id===o?.id),s&&l>=0&&r.move(s,o?.side==="after"?l+1:l)),d()},s),addEventListener("pointercancel",d,s),addEventListener("keydown",e=>{"Escape"===e.key&&(e.stopPropagation(),d())},s),c(),()=>n.abort()},[i,e]),{row:i?.id,target:n,start:(e,t)=>{0===t.button&&r({id:e,y:t.clientY})}}}(v,e),x=M.g(w),y=d.filter(e=>!w.some(t=>t.id===e.parent_item)),Y=new Set([x?.id,t.row,m.row,e.typed.draft?.only,...a.waiting_on,...h]),C=r||s?w.length:c.window,{shown:T,...$}=function(e,t,i,r={}){let n=M.g(e),o=Math.max(0,Math.min((n?e.indexOf(n):e.length)-Math.floor(t/4),e.length-t)),a={shown:[],earlier:[],later:[]};return e.forEach((e,n)=>{let s=n<o?"earlier":"later",l=n>=o&&n<o+t||i(e);l||a[s].push(e),(l||r[s])&&a.shown.push(e)}),a}(w,C,({id:t})=>Y.has(t)||e.proposed.has(t)||(l.get(t)?.state??"applied")!=="applied",g),A=g.earlier||g.later,O=r||s||A||T.length>Math.max(C,20);k.e(()=>{var e;let t;O&&i&&(t=eS(e=v.current,x?.id),e&&t&&(e.scrollTop=t.offsetTop-e.clientHeight/3))},[O,i,s,g]);let E=e=>{let t=d.filter(t=>$[e].some(e=>e.id===t.parent_item)).flatMap(e=>j.x(c,e)).reduce((e,{items:t})=>e+M.u(t),M.u($[e]));return $[e].length>0&&b.p(el,{class:"tw-more",icon:"earlier"===e===g[e]?"down":"up","aria-expanded":g[e],onClick:()=>f({...g,[e]:!g[e]}),children:[g[e]&&"Hide ",Q($[e].length)," ",e,t>0&&b.p("span",{class:"tw-tag tw-error",children:[" ",Q(t)," blocked"]})]})};return b.p("div",{class:ei("tw-rows",s&&"tw-editing"),children:[E("earlier"),w.length>0&&b.Y(eL,{box:v,rows:T,kept:Y,bounded:O,rowHeight:s?30:26,focusable:o.readOnly,draw:(i,r,n)=>{let o=T.length===w.length?r:w.indexOf(i),a=T[r-1],c=l.get(i.id),h=s&&!i.unborn&&!i.removed,u=w===e.rows?o:e.rows.indexOf(i);return b.p("li",{"data-id":i.id,"data-place":r,"data-status":i.status??"pending","data-state":c?.state,"aria-current":i===x?"step":void 0,"aria-posinset":o+1,"aria-setsize":w.length,class:ei("tw-row",i.removed&&"tw-removed",a&&a!==w[o-1]&&"tw-after-gap",m.row===i.id&&"tw-dragged",m.target?.id===i.id&&`tw-drop-${m.target.side}`),style:{marginTop:n?`${n}px`:void 0},onFocusIn:()=>t.setRow(i.id),children:[function(e,t){let i=t-1;for(;e[i]?.removed||(e[i]?.id??0)<0;)i--;let r=e[t]?.section;return!!r&&r!==e[i]?.section}(T,r)&&b.Y("div",{class:"tw-section",dir:"auto",children:i.section}),h?b.Y(eR,{editor:e,focus:t,row:i,index:u,onGrab:m.start}):b.Y(eB,{editor:e,focus:t,row:i,neighbours:[a,T[r+1]]}),d.filter(e=>e.parent_item===i.id).map(p)]},i.id)}}),!w.length&&!s&&!a.offer&&b.Y("p",{class:"tw-empty",children:"No todos yet. The agent’s plan appears here as it works."}),E("later"),y.map(p)]})}function eN({editor:e}){let{store:t,list:i,editing:r,typed:n}=e,{focus:o,rootProps:a}=U(),[s,l]=k.J(()=>i.key>0&&i.items.length>0&&i.items.every(M.$)),[d,c]=k.J(!1),p=R(t,i),h=!s||p,u=()=>p||l(h),w=()=>e.save()&&o.to("edit"),g=()=>{e.close(),o.to("edit")};return b.p("div",{role:"group","aria-label":eb(e),class:ei("tw-list",i.key&&"tw-subtask",!h&&"tw-folded"),tabIndex:-1,onKeyDown:t=>{if(!(!n.draft||ew(t))){if("Enter"===t.key&&(t.ctrlKey||t.metaKey))w();else{if("Escape"!==t.key)return;n.draft.only?(o.to("circle",n.draft.only),e.close()):e.edits().length?o.to("cancel"):g()}t.preventDefault(),t.stopPropagation()}},...a,children:[b.Y(ey,{editor:e,onClick:u,toggle:b.Y(el,{id:o.id("fold"),icon:"chevron",label:h?"Fold":"Unfold","aria-expanded":h,disabled:p,onClick:u}),children:!t.readOnly&&b.p("span",{class:"tw-actions",children:[b.Y(el,{id:o.id("changes"),icon:"history",label:"Changes","aria-expanded":d&&h,onClick:()=>{c(!(d&&h)),l(!1)}}),r?b.Y("span",{class:"tw-mode",children:"Editing"}):b.Y(el,{id:o.id("edit"),onClick:()=>{l(!1),e.open(),o.to("new")},children:"Edit"})]})}),b.Y("div",{class:"tw-fold",inert:!h,children:b.p("div",{children:[b.Y(eJ,{editor:e,focus:o,open:h,List:eN}),!t.readOnly&&b.p(b.F,{children:[b.Y(ef,{editor:e,focus:o}),r&&b.Y(ev,{editor:e,focus:o,save:w,cancel:g}),d?b.Y(ep,{editor:e,focus:o}):b.Y(eC,{list:i,show:()=>c(!0)})]})]})}),!t.readOnly&&b.p("div",{"aria-live":"polite",children:[b.Y(eM,{editor:e}),b.Y(e$,{editor:e,focus:o}),!r&&b.Y(em,{editor:e})]})]})}function eP({editor:e}){let{focus:t,rootProps:i}=U(),r=k.l(null),n=k.l(void 0),[o,a]=k.J(0),s=()=>r.current?.querySelector(".tw-scroller"),l=()=>{let t=i.ref.current?.getBoundingClientRect();if(!t||!r.current)return;let n=Math.min(460,80+26*e.rows.length),s=Math.max(12,Math.min(t.top,innerHeight-n-12)),l=Math.min(460,innerHeight-s-12);r.current.style.cssText=`top:${s}px;left:${t.left}px;width:${t.width}px;max-height:${l}px`,i.ref.current?.querySelector("button")?.focus(),r.current.showModal(),a(o+1)},d=()=>{n.current=s()?.scrollTop},c=()=>{d(),r.current?.close()};return k.e(()=>{r.current?.open&&r.current.querySelector("button")?.focus(),void 0!==n.current&&s()?.scrollTo(0,n.current)},[o]),b.p("div",{class:"tw-card tw-folded",...i,children:[b.Y(ey,{editor:e,onClick:l,toggle:b.Y(el,{icon:"chevron",label:"Show the list","aria-haspopup":"dialog",onClick:l})}),b.Y("dialog",{ref:r,class:"tw-dialog","aria-label":eb(e),onCancel:d,onClick:e=>e.target===r.current&&c(),children:o>0&&b.p(b.F,{children:[b.Y(ey,{editor:e,onClick:c,toggle:b.Y(el,{icon:"chevron",label:"Close the list",onClick:c})}),b.Y(eJ,{editor:e,focus:t,open:!0,whole:!0,List:eN})]})})]})}function eU({store:e,view:t}){let{mode:i}=k.N(W),{busy:r}=e,n=e.snapshot.value;P(r?n.busy_until:void 0,e.now);let o=e.list(0),a=o&&new z(e,o),s=a&&(n.show||R(e,a.list));return b.p("div",{class:ei("tw-root",`tw-in-${i}`,r&&"tw-busy"),children:[s&&e.readOnly&&b.Y(eP,{editor:a}),s&&!e.readOnly&&b.p("div",{class:"tw-card",tabIndex:-1,children:[b.Y(eN,{editor:a}),b.p("div",{"aria-live":"polite",children:[b.Y(eY,{store:e}),b.Y(eT,{store:e,view:t})]})]})]})}function eW(){let e=n;clearTimeout(r),r=n=void 0,e?.()}function eX(e){clearTimeout(r),r=setTimeout(eW,e)}function eG(e,t,i,r,n={}){let o,a={key:t.storageKey};t.readOnly||y.x(a,r),o=e=>(e.ctrlKey||e.metaKey)&&"s"===e.key.toLowerCase(),e.addEventListener("keydown",e=>o(e)||e.stopPropagation(),{signal:r}),addEventListener("keydown",t=>{t.target instanceof Element&&e.contains(t.target)&&t.target.toggleAttribute("data-lm-suppress-shortcuts",!o(t))},{capture:!0,signal:r});for(let t of(e.addEventListener("pointerdown",e=>e.target.closest("button:not(.tw-grip), .tw-body, .tw-header")?eX(1e3):eW(),{capture:!0,signal:r}),e.addEventListener("click",e=>e.target.matches(".tw-body, .tw-body :not(textarea)")?eX(400):eW(),{signal:r}),e.addEventListener("dblclick",eW,{signal:r}),["keydown","beforeinput","wheel","pointercancel"]))e.addEventListener(t,eW,{capture:!0,passive:!0,signal:r});r.addEventListener("abort",eW),x.X(b.Y(W.Provider,{value:{...n,mode:i},children:b.Y(eU,{store:t,view:a})}),e),r.addEventListener("abort",()=>x.X(null,e))}x.f.debounceRendering=e=>{r?n=e:queueMicrotask(e)};class eQ{snapshot;connection=B.O("live");errors=B.O({});history=B.O({});unstored=B.O(!1);readOnly;storageKey;#s;#l;#d;#c;constructor(e,t,i={}){this.#s=e,this.snapshot=B.O(e.current()),this.readOnly=!!i.readOnly,this.storageKey=`${i.name??"cell"}:${this.snapshot.value.widget}`;let r=this.readOnly?void 0:y.H(this.storageKey);this.#d=B.O(r?.typed??{}),this.#l=new J(r?.batches??[],e=>this.#n(e)),this.#p(),e.subscribe({snapshot:e=>B.v(()=>this.#h(e)),reply:e=>"history"===e.type&&this.#u(e),connection:e=>this.#w(e)},t),t.addEventListener("abort",()=>this.#w("gone")),this.#g()}get over(){return"gone"===this.connection.value||!!this.snapshot.value.ended}get busy(){return!this.over&&this.now()<(this.snapshot.value.busy_until??1/0)}now=()=>Date.now()/1e3+(this.#c??0);list(e){return this.snapshot.value.lists.find(t=>t.key===e)}typed(e){return this.#d.value[e]??q}type(e,t){this.#d.value={...this.#d.value,[e]:{...this.typed(e),...t}},this.#f()}batches(e){return this.#l.batches.value.filter(t=>t.key===e)}post(e){this.#l.post(e),this.#f()}setError(e,t){this.errors.value={...this.errors.value,[e]:t}}takeOver(e,t){let i=t&&this.list(e.key),r=i?i.key:0,n=i?M.L(i,this.batches(r)).rows:[];this.type(r,function(e,t,{edits:i,feedback:r}){let{draft:n}=e;if(i.length){var o=n={...T(n),only:void 0};let e=Y.$(t.filter(e=>!e.removed));for(let r of i){let i="delete"===r.op?{removed:!0}:M.P(r);null===i.note&&(i.note="");let n="add"!==r.op&&e.get(r.id);if("add"===r.op)E(o,i,r.before&&e.get(r.before)?.id||0);else if(n)O(o,t,n,i),"move"===r.op&&o.places.push({id:n.id,before:r.before??0});else for(let e of M.m(r))E(o,{text:e})}}return{...e,draft:n,feedback:`${r} ${e.feedback}`.trim()}}(this.typed(r),n,e))}askHistory(e,t){this.#n({type:"history",key:e,before:t})}#g(){this.#n({type:"hello"}),"live"!==this.connection.value||this.over||this.#l.resume()}#w(e){this.connection.value!==e&&"gone"!==this.connection.value&&(this.connection.value=e,this.#l.pause(),this.#g())}#h(e){let{version:t,ping:i}=this.snapshot.value;e.version<t||(this.#c=Math.max(this.#c??-1/0,e.now-Date.now()/1e3),this.snapshot.value=e,this.#p(),this.over&&this.#l.pause(),e.ping!==i&&this.#n({type:"hello"}))}#u({key:e,before:t,revisions:i}){let r=this.history.value[e]?.revisions??[],n="number"!=typeof t;(n||t===r.at(-1)?.number)&&(this.history.value={...this.history.value,[e]:{revisions:n?i:[...r,...i],complete:(i.at(-1)?.number??0)<=1}})}#f(){let{file:e,lists:t}=this.snapshot.value,i=this.#l.batches.value,r=t.map(e=>{var t,i;let r,n,o;return t=this.batches(e.key),i=this.typed(e.key),r=t.flatMap(e=>e.edits??[]),n=i.draft?S(M.L(e,t).rows,i.draft):[],o=[...t.map(({action:e})=>e?.op==="reject"&&e.feedback),i.feedback].filter(Boolean).join(" "),{key:e.key,edits:[...r,...n,...H(i)],feedback:o}}).filter(({edits:e,feedback:t})=>e.length||t),n=r.length>0||i.length>0,o=this.storageKey,a={key:o,file:e,typed:this.#d.value,batches:i,unsent:r};this.unstored.value=!y.U(o,n?a:void 0)&&n}#p(){let e=this.#l.settle(this.snapshot.value.received);for(let t of e)this.#v(t);e.length&&this.#f()}#v({client:e,seq:t,key:i,edits:r=[],action:n}){let{refusals:o}=this.snapshot.value,a=o.find(i=>i.client===e&&i.seq===t);if(!a)return;this.setError(this.list(i)?i:0,a.message);let s=n&&"feedback"in n&&n.feedback||"",l=(r.length>1||r.flatMap(M.m).length>0)&&!a.edits_taken?r:[];this.takeOver({key:i,edits:l,feedback:s},!0)}#n(e){if(!this.readOnly&&"live"===this.connection.value)try{this.#s.send(e)}catch{this.#w("gone")}}}}}]);