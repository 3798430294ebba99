// Each sheet that this browser keeps, with what can be done with it.

import { box, button, element, write } from "../dom.js";
import { toCsv } from "../export.js";
import { formatCount } from "../format.js";
import { desk, labelled } from "./desk.js";
import { forget, keep, kept } from "./shelf.js";

/** @import {Sheet} from "./shelf.js" */
/** @typedef {{wish: "estimate" | "more" | "forget", id: string, name: string, csv: string}} Message */

const NOT_KEPT = "This browser could not keep the labels. Download them before you leave.";
const FEWEST = 20;

/** The sheet as it now stands, in every tab. @param {Sheet} sheet */
async function asCsv(sheet) {
  const stored = (await kept().catch(() => [])).find(({ id }) => id === sheet.id);
  const isSame = stored?.rows.length === sheet.rows.length;
  const rows = sheet.rows.map(([own, ...rest], at) => [
    own || (isSame ? stored.rows[at][0] : ""),
    ...rest,
  ]);
  return toCsv([sheet.columns, ...rows]);
}

/**
 * @param {Sheet} sheet @param {boolean} isOpen @param {boolean} hasFile
 * @param {(message: Message) => void} send @param {() => void} warn
 */
function entry(sheet, isOpen, hasFile, send, warn) {
  const [progress, place] = [element("strong", { "data-labelled": "" }), box("cl-stack")];
  const ask = (/** @type {Message["wish"]} */ wish) => async () =>
    send({ wish, id: sheet.id, name: sheet.name, csv: await asCsv(sheet) });
  const estimate = button("See the estimates", ask("estimate"));
  const more = button("Draw more cases", ask("more"));
  const open = button("Go on labelling", () => {
    const node = desk(sheet, (saving) => {
      saving.catch(warn);
      count();
    });
    open.hidden = true;
    place.replaceChildren(node, element("small", {}, sheet.summary));
    requestAnimationFrame(() => node.focus());
  });
  const download = button("Download the sheet", async () => {
    const href = URL.createObjectURL(new Blob([await asCsv(sheet)], { type: "text/csv" }));
    element("a", { href, download: sheet.name }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  });
  const remove = button("Delete", async () => {
    if (labelled(sheet) && !confirm(`Delete your ${labelled(sheet)} labels from this browser?`))
      return;
    await forget(sheet).catch(warn);
    whole.remove();
    send({ wish: "forget", id: sheet.id, name: sheet.name, csv: "" });
  });

  function count() {
    const [done, all] = [labelled(sheet), sheet.toLabel.length];
    write(progress, `${formatCount(done)} of ${formatCount(all)} labelled`);
    estimate.disabled = done < Math.min(FEWEST, all);
    more.hidden = !hasFile || done < all;
  }

  const head = box(
    "cl-presets",
    progress,
    `in ${sheet.name}`,
    open,
    estimate,
    more,
    download,
    remove,
  );
  const about = element(
    "small",
    {},
    "These rows and your labels are kept in this browser until you delete them.",
  );
  const whole = box("cl-panel cl-stack cl-kept", head, place, about);
  count();
  if (isOpen) open.click();
  return whole;
}

/**
 * `drawn` is a sheet that was just asked for, and `atHand` the id of the file that the server has.
 * @param {HTMLElement} holder @param {Sheet | null} drawn @param {string | null} atHand
 * @param {(message: Message) => void} send
 */
export async function mount(holder, drawn, atHand, send) {
  const problem = element("p", { role: "alert", hidden: "" }, NOT_KEPT);
  const warn = () => {
    problem.hidden = false;
  };
  if (drawn) await keep(drawn).catch(warn);
  /** @type {Sheet[]} */
  const sheets = await kept().catch(() => []);
  if (drawn && !sheets.some(({ id }) => id === drawn.id)) sheets.push(drawn);
  sheets.sort((a, b) => Number(b.id === atHand) - Number(a.id === atHand));
  const entries = sheets.map((each) =>
    entry(each, each.id === drawn?.id, each.id === atHand, send, warn),
  );
  holder.replaceChildren(...(entries.length ? [box("cl-view", problem, ...entries)] : []));
}
