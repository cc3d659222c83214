// Paints the groups of craft.svg on a canvas, so that the big screen and the phone share one set of drawings.
import { INK } from "../palette.js";

const OUTLINE = 1.5;

const reply = await fetch("/static/craft.svg");
const drawings = new DOMParser().parseFromString(await reply.text(), "image/svg+xml");

function outlineOf(element) {
  if (element.localName === "path") return new Path2D(element.getAttribute("d"));
  const [x, y, radius, across, down] = ["cx", "cy", "r", "rx", "ry"].map((name) => Number(element.getAttribute(name)));
  const oval = new Path2D();
  oval.ellipse(x, y, radius || across, radius || down, 0, 0, 2 * Math.PI);
  return oval;
}

function paintElement(ctx, element, inherited, variables) {
  const styled = (name) => element.style.getPropertyValue(name).replace(/var\(--(\w+)\)/, (_, key) => variables[key]);
  // An opacity only ever shows or hides a part.
  if (styled("opacity") === "0") return;
  const style = Object.fromEntries(Object.entries(inherited).map(([name, value]) => [name, styled(name) || value]));
  ctx.save();
  for (const { matrix } of Array.from(element.transform.baseVal)) ctx.transform(matrix.a, matrix.b, matrix.c, matrix.d, matrix.e, matrix.f);
  if (element.localName === "g") {
    for (const child of element.children) paintElement(ctx, child, style, variables);
  } else if (element.localName === "use") {
    paintElement(ctx, drawings.querySelector(element.getAttribute("href")), style, variables);
  } else {
    const outline = outlineOf(element);
    Object.assign(ctx, { fillStyle: style.fill, strokeStyle: style.stroke, lineWidth: parseFloat(style["stroke-width"]), lineCap: "round" });
    if (style.fill !== "none") ctx.fill(outline);
    if (style.stroke !== "none") ctx.stroke(outline);
  }
  ctx.restore();
}

// `variables` has a value for each CSS variable in the file, as pictures.css has for a phone.
export function paintDrawing(ctx, id, colour, variables) {
  paintElement(ctx, drawings.getElementById(id), { fill: colour, stroke: INK, "stroke-width": OUTLINE }, variables);
}
