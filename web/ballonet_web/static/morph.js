// Brings a live element into line with a fresh copy, in place, so that focus, scroll and open
// panels survive. An element marked data-keep belongs to the browser, and is left alone.

const alike = (a, b) => a.nodeName === b.nodeName && a.id === b.id;

export function morph(old, fresh) {
  if (old.isEqualNode(fresh)) return;
  if (old.nodeType !== Node.ELEMENT_NODE) {
    old.data = fresh.data;
    return;
  }
  if (old.hasAttribute("data-keep") && fresh.hasAttribute("data-keep")) return;
  for (const name of new Set([...old.getAttributeNames(), ...fresh.getAttributeNames()])) {
    const value = fresh.getAttribute(name);
    if (name === "open" || value === old.getAttribute(name)) continue;
    if (value === null) old.removeAttribute(name);
    else old.setAttribute(name, value);
  }
  let next = old.firstChild;
  for (const child of [...fresh.childNodes]) {
    const match = child.id ? [...old.children].find((other) => alike(other, child)) : next;
    if (match && alike(match, child)) {
      // Whatever stood before the match has gone. Moving the match instead would lose its focus.
      while (next && next !== match) {
        const gone = next;
        next = next.nextSibling;
        gone.remove();
      }
      morph(match, child);
      next = match.nextSibling;
    } else {
      old.insertBefore(child, next);
    }
  }
  while (next) {
    const gone = next;
    next = next.nextSibling;
    gone.remove();
  }
}
