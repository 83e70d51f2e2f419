// Scroll the response to each command, button and modal into the viewport.
//
// SimCord's timeline follows new messages only while it is within 1 px of its end. It opens short
// of the end by the message list's padding, and an interaction does not change its scroll target.
// This module reads SimCord's public status object, `window.simcordPreview`.

const POLL_INTERVAL_MILLISECONDS = 100;
const OPENING_MESSAGE_COUNT = 2;

const timeline = document.getElementById("channel-timeline");
let handledSequence = 0;

/** Return the ids of the messages that `receipt` created or, if there are none, that it edited. */
function getResponseIds(receipt) {
  const outcomes = receipt.outcomes.filter((outcome) => outcome.messageId);
  const created = outcomes.filter((outcome) => outcome.kind !== "source_edit");
  return (created.length ? created : outcomes).map((outcome) => outcome.messageId);
}

/** Scroll by the minimum distance. If `elements` exceed the viewport, align their top edge. */
function scrollToElements(elements) {
  const viewport = timeline.getBoundingClientRect();
  const topOffset = elements[0].getBoundingClientRect().top - viewport.top;
  const bottomOffset = elements.at(-1).getBoundingClientRect().bottom - viewport.bottom;
  timeline.scrollTop += Math.min(topOffset, Math.max(Math.ceil(bottomOffset), 0));
}

function showLatestResponse() {
  // `ready` is true once images have loaded, so the messages have their final height.
  const { ready, activity } = window.simcordPreview;
  const receipt = activity.findLast((item) => getResponseIds(item).length);
  if (!ready || !receipt || receipt.sequence <= handledSequence) return;
  handledSequence = receipt.sequence;
  const elements = getResponseIds(receipt)
    .map((id) => timeline.querySelector(`.channel-message[data-message-id="${id}"]`))
    .filter(Boolean);
  // SimCord shows its "New messages" button until the end of the timeline is reached.
  if (elements.length && !elements.at(-1).nextElementSibling) {
    document.getElementById("new-messages").hidden = true;
  }
  // After "Load earlier messages", the response is outside the loaded window of 50 messages.
  if (elements.length) scrollToElements(elements);
  else document.getElementById("view-action-output").click();
}

/** Show the welcome, unless the scene's first button would then be outside the viewport. */
function showOpening() {
  timeline.scrollTop = 0;
  scrollToElements([timeline.querySelector(".component-button")]);
}

// SimCord emits no event when its status changes, so the status is polled.
const startupTimer = setInterval(() => {
  const { ready, projectedMessageIds } = window.simcordPreview;
  if (!ready) return;
  clearInterval(startupTimer);
  if (projectedMessageIds.length === OPENING_MESSAGE_COUNT) showOpening();
  setInterval(showLatestResponse, POLL_INTERVAL_MILLISECONDS);
}, POLL_INTERVAL_MILLISECONDS);
