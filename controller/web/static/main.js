// Loads each part of the page, shows the log and the notices, and starts the line to the board.

import "./table.js";
import "./company.js";
import "./consent.js";
import "./developer.js";
import { $, el, fill } from "./dom.js";
import "./fault.js";
import "./guide.js";
import { connect, watch } from "./link.js";
import "./next.js";
import "./panel.js";
import "./phones.js";
import "./pointer.js";
import "./settings.js";
import "./sound.js";
import "./speech.js";
import "./start.js";
import "./tips.js";
import "./upkeep.js";

const log = $("#log");
let newestShown = -1;

watch("you", ({ you }) => {
  document.body.dataset.role = you.seat ? "phone" : you.switches ? "hands" : "live";
  fill(log);
  newestShown = -1;
});

watch("notices", ({ notices }) =>
  fill(
    $("#notices"),
    notices.map((text) => el("li", {}, text)),
  ),
);

const showNewest = () => (log.scrollTop = log.scrollHeight);
// The log also shrinks for a question, and comes back from "Lights only".
new ResizeObserver(showNewest).observe(log);

watch("you log", ({ log: lines }) => {
  for (const [number, text, lesson] of lines.filter(([number]) => number > newestShown)) {
    log.append(el(lesson ? "p.lesson" : "p", {}, text));
    newestShown = number;
  }
  while (log.children.length > lines.length) log.firstChild?.remove();
  $("#story").hidden = !lines.length;
  showNewest();
});

$("#more").addEventListener("click", () => $("#more").matches(":popover-open") && $("#more").hidePopover());
connect();
