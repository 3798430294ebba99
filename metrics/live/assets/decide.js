// The Decide view: the threshold in money and in typical cases.

import { controls } from "./controls.js";
import { costPanel } from "./cost.js";
import { following, group } from "./frame.js";
import { headline } from "./headline.js";
import { matrix } from "./matrix.js";
import { picture } from "./picture.js";
import { slider } from "./slider.js";
import { tradeOff } from "./tradeoff.js";

/** @import {Charts, Payload} from "./types.js" */

export const mount = following((view, /** @type {Payload & Charts} */ data) =>
  group(
    "cl-stack cl-decide",
    headline(view),
    data.scale && slider(view, data.scale),
    data.scale && controls(view),
    group(
      "cl-panels",
      matrix(view),
      data.cost ? costPanel(view, data.cost) : data.tradeOff && tradeOff(view, data.tradeOff),
      picture(data),
    ),
  ),
);
