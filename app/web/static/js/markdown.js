// Editing the Markdown in a textarea. Each change is one step of the browser's own undo.

const MARKER = /^(\s*)(#{1,6} |[-*+] |\d+[.)] |> ?)?/;
const TABLE = "| Heading | Heading |\n| --- | --- |\n|  |  |";
let isPutting = false; // A browser may announce our own line breaks as if they were typed.

/** Put `text` in place of a range, and leave the caret after it. */
export function put(box, text, start = box.selectionStart, end = box.selectionEnd) {
  const wanted = box.value.slice(0, start) + text + box.value.slice(end);
  box.focus();
  box.setSelectionRange(start, end);
  if (document.activeElement === box) type(text);
  const isTyped = box.value === wanted;
  if (!isTyped) box.value = wanted;
  box.setSelectionRange(start + text.length, start + text.length);
  if (!isTyped) box.dispatchEvent(new Event("input", { bubbles: true }));
}

/** Chromium lays the box out again for each line of plain text, which takes seconds for a few hundred. */
function type(text) {
  isPutting = true;
  if (!text) document.execCommand("delete");
  else if (text.trim().includes("\n")) document.execCommand("insertHTML", false, text.replaceAll("&", "&amp;").replaceAll("<", "&lt;"));
  else document.execCommand("insertText", false, text);
  isPutting = false;
}

/** The same for a table, a picture or the like, which needs an empty line on either side. Returns where it starts. */
export function putApart(box, text, start = box.selectionStart, end = box.selectionEnd) {
  const gap = (side, breaks) => (side.trim() ? "\n".repeat(2 - side.match(breaks)[0].length) : "");
  const before = gap(box.value.slice(0, start), /\n{0,2}$/);
  put(box, before + text + (gap(box.value.slice(end), /^\n{0,2}/) || (end === box.value.length ? "\n\n" : "")), start, end);
  return start + before.length;
}

/** The selection without its spaces, or else the word at the caret. */
function words({ value, selectionStart: start, selectionEnd: end }) {
  if (start === end) return [start - value.slice(0, start).split(/[^\p{L}\p{N}]/u).pop().length, end + value.slice(end).match(/^[\p{L}\p{N}]*/u)[0].length];
  const chosen = value.slice(start, end);
  const from = end - chosen.trimStart().length;
  return [from, from + chosen.trim().length];
}

function enclose(box, mark) {
  let [start, end] = words(box);
  const size = mark.length;
  if (box.value.slice(0, start).endsWith(mark) && box.value.startsWith(mark, end)) [start, end] = [start - size, end + size];
  // A mark does not reach over a line's end, and stands inside a list's or a heading's own.
  const lines = box.value.slice(start, end).split("\n").map((line) => [line.match(MARKER)[0], line.replace(MARKER, "").trimEnd()]);
  const isOn = lines.every(([, rest]) => !rest || (rest.startsWith(mark) && rest.endsWith(mark))) && end > start;
  const text = lines.map(([lead, rest]) => lead + (isOn ? rest.slice(size, -size) : rest || lines.length === 1 ? mark + rest + mark : "")).join("\n");
  put(box, text, start, end);
  const inset = isOn || lines.length > 1 ? 0 : size;
  box.setSelectionRange(start + inset + (inset && lines[0][0].length), start + text.length - inset);
}

const lineStart = ({ value, selectionStart }) => value.slice(0, selectionStart).lastIndexOf("\n") + 1;

function prefix(box, marker, pattern) {
  const start = lineStart(box);
  const end = `${box.value}\n`.indexOf("\n", Math.max(box.selectionStart, box.selectionEnd - 1));
  const lines = box.value.slice(start, end).split("\n");
  const filled = lines.filter((line) => line.trim());
  const isOn = filled.length && filled.every((line) => pattern.test(line.trimStart()));
  let count = 0;
  const marked = (line) => (line.trim() || !filled.length ? line.replace(MARKER, (_, indent) => indent + (isOn ? "" : marker(++count))) : line);
  put(box, lines.map(marked).join("\n"), start, end);
}

export const tools = {
  bold: (box) => enclose(box, "**"),
  italic: (box) => enclose(box, "_"),
  strike: (box) => enclose(box, "~~"),
  heading: (box) => prefix(box, () => "## ", /^#+ /),
  bullets: (box) => prefix(box, () => "- ", /^[-*+] /),
  numbers: (box) => prefix(box, (number) => `${number}. `, /^\d+[.)] /),
  quote: (box) => prefix(box, () => "> ", /^>/),
  table(box) {
    const start = putApart(box, TABLE, box.selectionEnd);
    box.setSelectionRange(start + 2, start + 2 + "Heading".length);
  },
  mention(box) {
    const { value, selectionStart: start, selectionEnd: end } = box;
    put(box, `${/[^\s(“"]$/.test(value.slice(0, start)) ? " " : ""}@${value.slice(start, end).trim()}`);
  },
};

/** A new line goes on with its list or quotation, and an empty one ends it. False if it is in neither. */
export function carryOn(box) {
  const start = lineStart(box);
  const line = box.value.slice(start, box.selectionStart);
  const [lead, indent, marker] = line.match(MARKER);
  if (isPutting || !marker || marker.startsWith("#")) return false;
  if (line === lead && /^(\n|$)/.test(box.value.slice(box.selectionEnd))) put(box, "\n", start);
  else put(box, `\n${indent}${marker.replace(/\d+/, (number) => Number(number) + 1)}`);
  return true;
}
