// The Decide view: one cut or two, in money and in typical cases, among the other options.

import { bands } from "./bands.js";
import { controls } from "./controls.js";
import { distribution } from "./distribution.js";
import { following, group } from "./frame.js";
import { headline } from "./headline.js";
import { matrix } from "./matrix.js";
import { picture } from "./picture.js";
import { slider } from "./slider.js";
import { workload } from "./workload.js";

/** @import {Deciding, Payload} from "./types.js" */

export const mount = following((view, /** @type {Payload & Deciding} */ data) =>
  group(
    "cl-stack cl-decide",
    data.hasHeadline ? headline(view) : null,
    data.scale && distribution(view, data.scale),
    data.scale && slider(view, data.scale),
    data.scale && controls(view),
    group(
      "cl-panels",
      view.lower ? bands(view) : matrix(view, true),
      workload(view, data),
      picture(data),
    ),
  ),
);
