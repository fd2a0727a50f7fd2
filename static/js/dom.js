// What every script uses.

const find = (selector) => document.querySelector(selector);
const main = find("main");

/** Return a new element. Children that are strings stay text. */
function made(name, className = "", ...children) {
  const element = Object.assign(document.createElement(name), { className });
  element.append(...children);
  return element;
}

function notify(name, text) {
  const notice = find(`#${name}-notice`);
  if (notice) Object.assign(notice, { textContent: text, hidden: !text });
}
