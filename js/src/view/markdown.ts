/** Code, bold and http(s) links. All other markup stays as it was typed. */
import type { MarkdownNode } from "@croct/md-lite/ast";
import { parse } from "@croct/md-lite/parsing";
import { type ComponentChildren, h } from "preact";

const MAY_HAVE_MARKUP = /`|\*\*|https?:/;
/**
 * What the parser must take as plain characters: it would eat those of `a_b_c` and `C:\dir`, and
 * nested brackets would take it exponential time.
 */
const PLAIN = /[\\_~!\r\n]|(?<!\*)\*(?!\*)|\[(?![^[\]*`\n]+\]\(https?:\/\/[^\s()]+\))/g;
const BARE_ADDRESS = /(https?:\/\/(?:\([^\s()]*\)|[^\s()<>"])+(?<![.,;:!?']))/;

export const markdown = (text: string): ComponentChildren =>
  MAY_HAVE_MARKUP.test(text) ? draw(parse(text.replace(PLAIN, "\\$&"))) : text;

const link = (href: string, label: string) =>
  h("a", { href, title: href, target: "_blank", rel: "noopener noreferrer" }, label);

const asTyped = (node: MarkdownNode) => node.source.replace(/\\(.)/gs, "$1");

function draw(node: MarkdownNode): ComponentChildren {
  if (node.type === "fragment" && node.children.length) return node.children.map(draw);
  if (node.type === "code" && node.content) return h("code", null, node.content);
  if (node.type === "link" && /^https?:\/\//.test(node.href)) {
    return link(node.href, asTyped(node.children));
  }
  // "**a and **b" is Python, not emphasis.
  if (node.type === "bold" && /^\*\*\S(.*\S)?\*\*$/s.test(node.source)) {
    return h("b", null, draw(node.children));
  }
  return asTyped(node)
    .split(BARE_ADDRESS)
    .map((part, index) => (index % 2 ? link(part, part) : part));
}
