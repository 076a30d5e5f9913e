// The editor of prose: its toolbar, its preview, and what is pasted or dropped into it. The server reads all markup.

import { post } from "./forms.js";
import { carryOn, put, putApart, tools } from "./markdown.js";
import { say } from "./notes.js";
import { uploadsOf } from "./uploads.js";

const KEYS = { b: "bold", i: "italic", k: "mention" };
const FORMATTED = /<(h[1-6]|[uo]l|li|table|blockquote|pre|b|strong|i|em|s|del|strike|a|img)[\s>]|mso-list|font-weight: ?(bold|[6-9]00)|font-style: ?italic|line-through/i;
// Obsidian and code editors give their Markdown as the plain text.
const MARKDOWN = /^#{1,6} \S|^> |\[\[.+\]\]|\]\(\S+\)|^\|? ?:?-{3,}:? ?\||\*\*\S.*\*\*/m;
const BLOCKS = /\n|^(#+|>|-|\d+\.) /;
const PICTURE = /<img\s[^>]*>/gi;
const ORNAMENT = /emoji|avatar|\s(width|height)="?[0-4]?\d\b|\salt="(:\w+:|\p{Extended_Pictographic})/iu;
const OBSIDIANS_PICTURE = /!\[\[[^\]]+\.(jpe?g|png|gif|webp|svg|avif)\b/gi;

function ask(editor, box, route, fields) {
  return post(editor.dataset.address + route, new URLSearchParams({ ...fields, csrf_token: box.form.elements.csrf_token.value }));
}

function previewing(editor, box) {
  const [pane, button] = [editor.querySelector(".preview"), editor.querySelector("[data-tool=preview]")];
  async function draw() {
    const text = box.value;
    const { html, error } = await ask(editor, box, "preview", { text, page: editor.closest("[data-prose-of]")?.dataset.proseOf ?? "" });
    if (text !== box.value) return;
    if (html) pane.innerHTML = html;
    else pane.textContent = error?.message ?? "There is nothing to show yet.";
  }
  function show(on) {
    pane.style.minHeight = `${box.offsetHeight}px`; // The toolbar stays under the thumb.
    pane.replaceChildren();
    pane.hidden = !on;
    button.ariaPressed = String(on);
    if (on) draw();
  }
  box.form.addEventListener("input", () => pane.hidden || draw());
  box.addEventListener("invalid", () => show(false));
  // Following a link would leave the form.
  pane.addEventListener("click", ({ target }) => target.closest("a")?.setAttribute("target", "_blank"));
  return { toggle: () => show(pane.hidden), close: () => pane.hidden || show(false) };
}

function bringIn(editor, box, files) {
  uploadsOf(box.form).add(editor.dataset.pictures, "file", [...files], (name) => putApart(box, `![](${name})`, box.selectionEnd));
}

function sayLeftOut(count) {
  if (count) say(count > 1 ? `${count} pictures did not come with the words. Paste or drop each by itself.` : "A picture did not come with the words. Paste or drop it by itself.");
}

/** Upload the pictures that the HTML itself holds. Resolves to the name of each that the campaign has, by its tag. */
async function picturesIn(editor, box, html) {
  const [names, uploads] = [new Map(), uploadsOf(box.form)];
  for (const tag of new Set(picturesMeant(html))) {
    const [, type, data] = tag.match(/\ssrc="data:([^;"]*);base64,([A-Za-z0-9+/]+)=*"/) ?? [];
    const [, ours] = tag.split(`${location.origin}${editor.dataset.address}pictures/`)[1]?.match(/^\d+\/([^"?]+)/) ?? [];
    if (ours) names.set(tag, decodeURIComponent(ours));
    if (!data || data.length % 4 === 1) continue;
    const file = new File([Uint8Array.from(atob(data), (each) => each.charCodeAt(0))], "A pasted picture", { type });
    uploads.add(editor.dataset.pictures, "file", [file], (name) => names.set(tag, name));
  }
  await uploads.finished();
  return names;
}

const picturesMeant = (html) => (html.match(PICTURE) ?? []).filter((tag) => !ORNAMENT.test(withoutData(tag)));
const withoutData = (html) => html.replace(/src="data:[^"]*"/g, "");

/** The plain words go in at once, so that nothing is lost if the server is out of reach. Undo returns to them. */
async function paste(editor, box, html, plain) {
  const start = box.selectionStart;
  put(box, plain);
  const [end, pasted] = [box.selectionEnd, box.value];
  const names = await picturesIn(editor, box, html);
  const named = html.replace(PICTURE, (tag) => (names.has(tag) ? tag.replace(/\s/, () => ` id="brought-in:${names.get(tag)}" `) : tag));
  const { markdown } = await ask(editor, box, "pasted", { html: withoutData(named) });
  const stands = markdown && box.value === pasted;
  sayLeftOut(picturesMeant(html).filter((tag) => !(stands && names.has(tag))).length);
  if (!stands || markdown === plain.trim()) return;
  if (BLOCKS.test(markdown)) putApart(box, markdown, start, end);
  else put(box, plain.match(/^ */)[0] + markdown + plain.match(/ *$/)[0], start, end);
}

function receive(editor, box, event) {
  const data = event.clipboardData ?? event.dataTransfer;
  const [html, plain] = [data.getData("text/html"), data.getData("text/plain")];
  // A word processor also offers a picture of the words that were copied.
  const isWords = event.type === "paste" && html && plain.trim() && !/^\S+:\/\/\S+$/.test(plain.trim());
  event.stopPropagation(); // The form's own picture is not meant.
  if (data.files.length && !isWords) bringIn(editor, box, data.files);
  else if (isWords && FORMATTED.test(html) && !MARKDOWN.test(plain)) paste(editor, box, html, plain.replaceAll("\r\n", "\n"));
  else return sayLeftOut(plain.match(OBSIDIANS_PICTURE)?.length ?? picturesMeant(html).length);
  event.preventDefault();
}

function choosePictures(editor, box) {
  const input = Object.assign(document.createElement("input"), { type: "file", accept: "image/*,.heic,.heif", multiple: true, hidden: true });
  uploadsOf(box.form); // It holds the form still while the camera roll is open.
  editor.append(input);
  input.addEventListener("change", () => bringIn(editor, box, input.files));
  for (const end of ["change", "cancel"]) input.addEventListener(end, () => setTimeout(() => input.remove()));
  input.click();
}

export default function (editor) {
  const [box, toolbar] = [editor.querySelector("textarea"), editor.querySelector(".toolbar")];
  const preview = previewing(editor, box);
  const buttons = [...toolbar.querySelectorAll("button")];

  function use(tool) {
    if (tool === "preview") return preview.toggle();
    preview.close();
    if (tool === "image") choosePictures(editor, box);
    else tools[tool](box);
  }

  toolbar.addEventListener("mousedown", (event) => event.preventDefault()); // A phone's keyboard stays open.
  toolbar.addEventListener("click", ({ target }) => target.closest("button") && use(target.closest("button").dataset.tool));
  toolbar.addEventListener("keydown", ({ key, target }) => {
    const step = { ArrowRight: 1, ArrowLeft: -1 }[key];
    if (step) buttons.at((buttons.indexOf(target) + step) % buttons.length).focus();
  });
  box.addEventListener("keydown", (event) => {
    if (!(event.ctrlKey || event.metaKey) || event.altKey || event.shiftKey || !KEYS[event.key]) return;
    event.preventDefault();
    use(KEYS[event.key]);
  });
  box.addEventListener("beforeinput", (event) => event.inputType === "insertLineBreak" && carryOn(box) && event.preventDefault());
  for (const type of ["paste", "drop"]) editor.addEventListener(type, (event) => receive(editor, box, event));
  editor.dataset.ready = "";
}
