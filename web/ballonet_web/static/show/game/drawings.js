// Paints the groups of craft.svg on a canvas, so that the big screen and the phone share one set of drawings.
import { INK } from "../palette.js";

const PLAIN = { fill: "var(--craft)", stroke: INK, "stroke-width": "1.5", opacity: "1" };

const reply = await fetch("/static/craft.svg");
const file = new DOMParser().parseFromString(await reply.text(), "image/svg+xml");
// Reading a group costs more than painting it, so each is read once.
const groups = new Map();

function outlineOf(element) {
  if (element.localName === "path") return new Path2D(element.getAttribute("d"));
  const [x, y, radius, across, down] = ["cx", "cy", "r", "rx", "ry"].map((name) => Number(element.getAttribute(name)));
  const oval = new Path2D();
  oval.ellipse(x, y, radius || across, radius || down, 0, 0, 2 * Math.PI);
  return oval;
}

// The shapes in an element, from back to front, each with its whole transform and style.
function shapesIn(element, outerMatrix, outerStyle) {
  const matrix = Array.from(element.transform.baseVal).reduce((sofar, each) => sofar.multiply(each.matrix), outerMatrix);
  const style = Object.fromEntries(Object.keys(PLAIN).map((name) => [name, element.style.getPropertyValue(name) || outerStyle[name]]));
  if (element.localName === "g") return [...element.children].flatMap((child) => shapesIn(child, matrix, style));
  if (element.localName === "use") return shapesIn(file.querySelector(element.getAttribute("href")), matrix, style);
  return [{ outline: outlineOf(element), matrix, style }];
}

// `variables` has a value for each CSS variable in the file, as pictures.css has for a phone.
export function paintDrawing(ctx, id, variables) {
  if (!groups.has(id)) groups.set(id, shapesIn(file.getElementById(id), new DOMMatrix(), PLAIN));
  const valueOf = (written) => (written.startsWith("var(--") ? variables[written.slice("var(--".length, -1)] : written);
  ctx.lineCap = "round";
  for (const { outline, matrix, style } of groups.get(id)) {
    // An opacity only ever shows or hides a part.
    if (!valueOf(style.opacity)) continue;
    ctx.save();
    ctx.transform(matrix.a, matrix.b, matrix.c, matrix.d, matrix.e, matrix.f);
    if (style.fill !== "none") {
      ctx.fillStyle = valueOf(style.fill);
      ctx.fill(outline);
    }
    if (style.stroke !== "none") {
      ctx.strokeStyle = valueOf(style.stroke);
      ctx.lineWidth = parseFloat(style["stroke-width"]);
      ctx.stroke(outline);
    }
    ctx.restore();
  }
}
