// A file that is dropped on the page counts as chosen in the field that it is for.

/**
 * The field under the pointer if it takes a file. Elsewhere, the one that takes this kind of file.
 * @param {DragEvent} event
 * @returns {HTMLInputElement | null} The field's file input.
 */
function pickerFor(event) {
  const type = event.dataTransfer?.items[0]?.type ?? "";
  const under = event.target instanceof Element ? event.target.closest(".field") : null;
  const elsewhere = type.startsWith("image/") ? document.querySelector(".field:not([hidden]) [accept^='image/']") : null;
  const picker = under?.querySelector("[type=file]") ?? elsewhere;
  return picker instanceof HTMLInputElement ? picker : null;
}

/** @param {Element | null | undefined} field */
function highlight(field) {
  for (const each of document.querySelectorAll(".field")) each.classList.toggle("drop-target", each === field);
}

/** @param {DragEvent} event */
function onDrag(event) {
  const { dataTransfer, type } = event;
  if (!dataTransfer?.types.includes("Files")) return;
  // The browser would leave the page, to show the file.
  event.preventDefault();
  const picker = pickerFor(event);
  dataTransfer.dropEffect = picker ? "copy" : "none";
  highlight(type === "dragover" ? picker?.closest(".field") : null);
  if (type === "drop" && picker) {
    picker.files = dataTransfer.files;
    picker.closest("details")?.setAttribute("open", "");
    picker.dispatchEvent(new Event("change"));
  }
}

document.addEventListener("dragover", onDrag);
document.addEventListener("dragleave", onDrag);
document.addEventListener("drop", onDrag);
