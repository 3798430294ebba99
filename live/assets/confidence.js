// A threshold on the model's confidence: it keeps the cases above, and a person takes the rest.

import { controls } from "./controls.js";
import { curvePanel } from "./curve.js";
import { distribution } from "./distribution.js";
import { following, group } from "./frame.js";
import { headline } from "./headline.js";
import { slider } from "./slider.js";
import { tiles } from "./tiles.js";

/** @import {Charts, Payload} from "./types.js" */

export const mount = following((view, /** @type {Payload & Charts} */ data) =>
  group(
    "cl-stack",
    headline(view),
    data.scale && distribution(view, data.scale),
    data.scale && slider(view, data.scale),
    controls(view, "or keep the top"),
    group("cl-confidence", curvePanel(view, data.curves[0]), tiles(view)),
  ),
);
