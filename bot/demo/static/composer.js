// Correct two behaviors of SimCord's message box that make a typed command appear not to work.

const composer = document.getElementById("channel-composer");
let previousKey = "";

// SimCord preselects a command's first optional parameter, so Enter adds it instead of sending.
// Send the command, unless the user has selected a parameter with an arrow key.
composer.addEventListener(
  "keydown",
  (event) => {
    const hasSelectedOption = ["ArrowUp", "ArrowDown"].includes(previousKey);
    previousKey = event.key;
    if (event.key !== "Enter" || hasSelectedOption || !event.target.matches(".command-chip")) return;
    event.preventDefault();
    event.stopPropagation();
    composer.requestSubmit();
  },
  { capture: true },
);

// SimCord requests autocomplete only on input, and shows "No options match" for an empty field.
composer.addEventListener("focusin", ({ target }) => {
  if (target.matches(".command-option-input[role=combobox]") && !target.value) {
    target.dispatchEvent(new Event("input", { bubbles: true }));
  }
});
