// The pictures on the teams' tiles: an animal, or the drawing that was dropped on it.

/** @param {Record<string, string>} [pictures] The address of each team's image. */
export function showTeams(pictures = {}) {
  for (const image of /** @type {NodeListOf<HTMLImageElement>} */ (document.querySelectorAll("img[data-team]"))) {
    const address = pictures[image.dataset.team ?? ""];
    if (address) image.src = address;
  }
}
