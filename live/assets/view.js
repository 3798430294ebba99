// The Explore view: the threshold, the matrix, both curves and the main metrics.

import { controls } from "./controls.js";
import { costPanel } from "./cost.js";
import { curvePanel } from "./curve.js";
import { distribution } from "./distribution.js";
import { following, group } from "./frame.js";
import { headline } from "./headline.js";
import { matrix } from "./matrix.js";
import { slider } from "./slider.js";
import { tiles } from "./tiles.js";
import { tradeOff } from "./tradeoff.js";

/** @import {Charts, Payload} from "./types.js" */

export const mount = following((view, /** @type {Payload & Charts} */ data) =>
  group(
    "cl-stack",
    headline(view),
    data.scale && distribution(view, data.scale),
    data.scale && slider(view, data.scale),
    data.scale && controls(view),
    data.isSelective
      ? null
      : group("cl-panels", matrix(view), ...data.curves.map((curve) => curvePanel(view, curve))),
    tiles(view),
    data.cost && costPanel(view, data.cost),
    data.tradeOff && tradeOff(view, data.tradeOff),
  ),
);
