// The menus of the raw grid, in which a reader corrects how their file is read.

const MARGIN = 8; // pixels between a menu and the edge of the window

// The browser closes a popover on Escape or a click elsewhere. It is in the top layer, so no scrolling box clips it.
export function openMenu(opener) {
  const menu = opener.nextElementSibling;
  const place = () => placeMenu(menu, opener);
  menu.ontoggle = ({ newState }) => {
    opener.ariaExpanded = String(newState === "open");
    (newState === "open" ? addEventListener : removeEventListener)("resize", place);
  };
  opener.focus(); // Safari does not, and the focus returns here
  menu.showPopover();
  place();
  menu.querySelector("button")?.focus({ preventScroll: true });
}

function placeMenu(menu, opener) {
  const { left, top, bottom } = opener.getBoundingClientRect();
  const fitsBelow = bottom + menu.offsetHeight + MARGIN < innerHeight;
  menu.style.left = `${scrollX + Math.max(MARGIN, Math.min(left, innerWidth - menu.offsetWidth - MARGIN))}px`;
  menu.style.top = `${scrollY + (fitsBelow ? bottom : Math.max(MARGIN, top - menu.offsetHeight))}px`;
}

// Notes where in the grid an answer was given. Returns a function that goes back there in the grid that replaces it.
export function placeInGrid(root, answer) {
  if (!answer.closest(".pca-a-reading")) return null;
  const menu = answer.closest("[popover]");
  const key = menu?.previousElementSibling.value;
  const { scrollLeft, scrollTop } = root.querySelector(".pca-a-cells") ?? {};
  menu?.hidePopover();
  return () => {
    const grid = root.querySelector(".pca-a-reading");
    if (!grid) return;
    grid.open = true;
    grid.querySelector(".pca-a-cells")?.scrollTo(scrollLeft, scrollTop);
    const opener = [...grid.querySelectorAll("[data-do=menu]")].find((button) => button.value === key);
    (root.querySelector("[data-part=problem] button") ?? opener ?? grid.querySelector("summary")).focus();
  };
}
