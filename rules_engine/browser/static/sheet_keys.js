// The keyboard in the rule sheet, which is a page of its own and has no script.

/**
 * Gives a loaded sheet the focus, so that the arrow keys scroll it. Escape calls `close`.
 * @param {HTMLIFrameElement} sheet
 * @param {() => void} close
 */
export function giveKeysTo(sheet, close) {
  sheet.contentWindow?.addEventListener("keydown", (event) => {
    if (event.key === "Escape") close();
  });
  sheet.contentWindow?.focus();
}
