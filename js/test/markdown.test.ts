import type { VNode } from "preact";
import { expect, test } from "vitest";
import { markdown } from "../src/view/markdown";

/** Elements as «tag href|content». */
function outline(node: unknown): string {
  if (Array.isArray(node)) return node.map(outline).join("");
  if (typeof node === "string") return node;
  const { type, props } = node as VNode<{ href?: string }>;
  return `«${[type, props.href ?? []].flat().join(" ")}|${outline(props.children)}»`;
}
const drawn = (text: string) => outline(markdown(text));

test.each([
  ["Run `a_b *c* [d]` **now**", "Run «code|a_b *c* [d]» «b|now»"],
  ["Open `C:\\new\\_x`", "Open «code|C:\\new\\_x»"],
  ["**Fix `x`**\n\nlater", "«b|Fix «code|x»»\n\nlater"],
  ["See [the_docs](https://a.org/b_c).", "See «a https://a.org/b_c|the_docs»."],
  ["(at http://a.org/b_(c)?d=1).", "(at «a http://a.org/b_(c)?d=1|http://a.org/b_(c)?d=1»)."],
  ["![plot](https://a.org/p.png)", "!«a https://a.org/p.png|plot»"],
])("%j is drawn", (text, expected) => {
  expect(drawn(text)).toBe(expected);
});

test.each([
  "f(**args, **kwargs) and __init__ in a_b_c, 2 * 3 * 4, ~~x~~ \\d+",
  "[click](javascript:alert(1)) [me](data:text/html,x) [too](//a.org) **",
  "<img src=x onerror=alert(1)> <b>x</b> **",
  "an open ` and **** and ```",
  `${"[".repeat(1998)}**`,
  "[**_".repeat(499).replaceAll("**", "** "),
])("text with other markup stays as typed (%#)", (text) => {
  expect(drawn(text)).toBe(text);
});
