// Uses the overview page as an instructor would, and writes down what it saw.
(async () => {
  const all = (selector) => [...document.querySelectorAll(selector)];
  const seen = { rows: all("#grid tbody tr").length, bars: all("#histogram li").length, commonest: all("#mistakes button")[0].textContent };
  all("#grid thead button")[2].click();
  seen.sorted = all("#grid tbody tr").map((row) => row.cells[2].textContent).join("");
  const search = document.getElementById("search");
  search.value = "img";
  search.dispatchEvent(new Event("input"));
  seen.found = all("#grid tbody tr").length;
  all("#grid tbody button")[0].click();
  seen.open = document.querySelector("dialog").open;
  seen.marks = all("dialog mark").length >= 2 && all("dialog .source").length > 0;
  all("#pairs details")[0].open = true;
  await new Promise((done) => setTimeout(done, 100));
  seen.images = all("img").length;
  seen.listings = all("#pairs pre").length;
  document.body.append(Object.assign(document.createElement("output"), { textContent: JSON.stringify(seen) }));
})();
