// What is dropped on the page is opened as a kit, or counts as chosen in the field that it is for.

import { openDropped, showKitMessages } from "./repair/opening.js";
import { showMode } from "./repair/panel.js";
import { say } from "./words.js";

const KIT_FILE = /\.(zip|toml)$/i;
const pickers = /** @type {HTMLInputElement[]} */ ([...document.querySelectorAll(".field [type=file]")]);

/**
 * @param {DragEvent} event
 * @returns {HTMLInputElement | undefined} The file input of the field under the pointer.
 */
function pickerUnder({ target }) {
  return pickers.find((picker) => target instanceof Node && picker.closest(".field")?.contains(target));
}

/**
 * @param {DataTransfer} dropped
 * @param {HTMLInputElement | undefined} under
 */
function take(dropped, under) {
  const files = [...dropped.files];
  const entries = [...dropped.items].flatMap((item) => item.webkitGetAsEntry() ?? []);
  if (entries.some((it) => it.isDirectory) || files.some((it) => KIT_FILE.test(it.name))) {
    openDropped(entries, files);
    return;
  }
  const messages = [];
  for (const file of files) {
    const ending = file.name.split(".").pop()?.toLowerCase() ?? "";
    const picker = under ?? pickers.find((it) => it.dataset.endings?.split(" ").includes(ending));
    const field = picker?.closest(".field");
    if (!picker || !field) {
      messages.push(say("form.open.unusable", { name: file.name }));
    } else if (field.matches("[hidden]")) {
      messages.push(say("form.open.no_field", { name: file.name, field: field.querySelector(".label")?.textContent ?? "" }));
    } else {
      const chosen = new DataTransfer();
      chosen.items.add(file);
      picker.files = chosen.files;
      showMode("form");
      picker.closest("details")?.setAttribute("open", "");
      field.scrollIntoView({ block: "nearest" });
      picker.dispatchEvent(new Event("change"));
    }
  }
  showKitMessages(messages);
}

/** @param {DragEvent} event */
function onDrag(event) {
  const { dataTransfer, type } = event;
  if (!dataTransfer?.types.includes("Files")) return;
  // The browser would leave the page, to show the file.
  event.preventDefault();
  const picker = pickerUnder(event);
  const target = type === "dragover" && (picker?.closest(".field") ?? document.body);
  for (const each of document.querySelectorAll("body, .field")) each.classList.toggle("drop-target", each === target);
  if (type === "drop") take(dataTransfer, picker);
}

document.addEventListener("dragover", onDrag);
document.addEventListener("dragleave", onDrag);
document.addEventListener("drop", onDrag);
