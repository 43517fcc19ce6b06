// All that the page shows follows from its address, so Back, reload and a copied link keep the place.

const address = () => new URLSearchParams(location.hash.slice(1));
const asked = (name) => address().get(name);

function addressWith(changes, base) {
  for (const [name, value] of Object.entries(changes)) {
    if (value === null || value === "") base.delete(name);
    else base.set(name, value);
  }
  return `#${base}`;
}

function go(changes, how = "pushState") {
  history[how](null, "", addressWith(changes, address()));
  show();
}

const amend = (changes) => go(changes, "replaceState");

function link(text, changes, follow = go) {
  const href = addressWith(changes, new URLSearchParams());
  const onclick = (event) => {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    follow(changes);
  };
  return make("a", { href, onclick, "data-key": href }, text);
}

const noDialog = { student: null, case: null, marking: null, price: null };
const noFilter = { search: null, mistake: null, fails: null, scored: null, status: null, rows: null };

const studentLink = (student, text = label(student)) => link(text, { ...noDialog, student: student.student });

// To the list of students, narrowed in one way alone.
const filterLink = (text, filter) => link(text, { ...noDialog, ...noFilter, ...filter }, (changes) => {
  go(changes);
  byId("students-title").scrollIntoView();
  byId("students-title").focus();
});

function setOpen(dialog, isOpen) {
  if (dialog.open === isOpen) return;
  if (isOpen) {
    dialog.openedFrom = document.activeElement.dataset.key;
    dialog.openedIn = document.activeElement.closest("main section, #toolbar");
    dialog.showModal();
    return;
  }
  dialog.close();
  // What opened it may have been drawn again meanwhile.
  const isBack = dialog.openedFrom && dialog.openedIn && focusOn(dialog.openedFrom, dialog.openedIn);
  if (!isBack) byId("students-title").focus({ preventScroll: true });
}

function closeByAddress(dialog) {
  const close = (event) => {
    event.preventDefault();
    go(noDialog);
  };
  dialog.querySelector(".close").onclick = close;
  dialog.oncancel = close;
  // A browser may close it on Escape without asking.
  dialog.onclose = () => {
    if (!dialog.open && asked(dialog.id)) go(noDialog);
  };
}
