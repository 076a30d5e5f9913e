// Typing @ in prose offers pages, and choosing one writes a link to it.

import { offerOptions } from "./options.js";

export default function (textarea) {
  const mention = () => textarea.value.slice(0, textarea.selectionStart).match(/(?:^|[\s(])@([^@\n]{0,40})$/)?.[1];
  offerOptions(textarea, {
    first: true,
    address: () => mention() !== undefined && `${textarea.dataset.options}?q=${encodeURIComponent(mention())}`,
    choose({ dataset }) {
      const end = textarea.selectionStart;
      const label = dataset.title.replace(/[\\`*_[\]]/g, "\\$&");
      textarea.setRangeText(`[${label}](${dataset.id})`, end - mention().length - 1, end, "end");
      textarea.dispatchEvent(new Event("input", { bubbles: true }));
    },
  });
}
