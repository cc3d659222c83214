// The lettering around the picture: scores, the queue, the board, and the cards between flights.
import { element, fill } from "./elements.js";
import { isVisitors } from "./flyer.js";
import { metres, starMarks } from "./words.js";

const NEXT_SHOWN = 2;
const BEST_ON_CARD = 8;
// Up to this many rows are set in larger type.
const FEW = 4;

const span = (className, words) => element("span", className, words);
const rows = (items) => element("ol", items.length <= FEW ? "rows few" : "rows", ...items);
const card = (heading, items) => element("div", "", element("h2", "", heading), rows(items));

function pilotRow(balloon, ...details) {
  return element("li", `c${balloon.number}`, span("swatch", ""), span("pilot", balloon.name), ...details);
}

function callRow(balloon) {
  const where = span("", balloon.stand ? `${balloon.colour}, stand ${balloon.stand}` : balloon.colour);
  if (balloon.status !== "called") return pilotRow(balloon, where, span("", "✓"));
  const todo = balloon.at_button ? "Press the big button!" : "Tap your phone!";
  return pilotRow(balloon, where, span("urgent", `${todo} ${balloon.answer_in}`));
}

function resultRow(balloon) {
  const { stars, marker, score } = balloon;
  return pilotRow(balloon, span("stars", starMarks(stars)), span("miss", `${metres(marker)} off`), element("b", "", score));
}

function boardRows({ board, balloons }) {
  const fresh = balloons.map(({ entry }) => entry);
  return board.map(({ id, name, score }, index) => {
    return element("li", fresh.includes(id) ? "new" : "", span("place", index + 1), span("pilot", name), element("b", "", score));
  });
}

function cardsOf(frame) {
  const visitors = frame.balloons.filter(isVisitors);
  if (!visitors.length) return [];
  if (frame.phase === "calling") return [card("Next to fly", visitors.map(callRow))];
  if (frame.phase === "countdown") return [element("p", "count", frame.round.countdown), card("Next to fly", visitors.map(callRow))];
  if (frame.phase !== "results") return [];
  const flight = card("This flight", visitors.sort((a, b) => b.score - a.score).map(resultRow));
  return frame.board.length ? [flight, card("The board", boardRows(frame).slice(0, BEST_ON_CARD))] : [flight];
}

function scoreTile(balloon) {
  const tally = element("span", "tally", element("b", "", balloon.score), span("stars", starMarks(balloon.stars)));
  return element("li", `c${balloon.number} ${isVisitors(balloon) ? "visitor" : ""}`, span("pilot", balloon.name), tally);
}

function whoIsNext(queue) {
  if (!queue.length) return [element("h3", "", "No queue"), element("p", "", "You could be next")];
  const names = queue.slice(0, NEXT_SHOWN).map(({ name }) => name).join(", ");
  const more = queue.length - NEXT_SHOWN;
  return [element("h3", "", "Next"), element("p", "", more > 0 ? `${names} and ${more} more` : names)];
}

export function showBoards(frame) {
  fill("flight-card", ...cardsOf(frame));
  fill("flight-scores", ...frame.balloons.map(scoreTile));
  fill("flight-next", ...whoIsNext(frame.queue));
  fill("flight-best", ...(frame.board.length ? [element("h3", "", "Best of the day"), rows(boardRows(frame))] : []));
}
