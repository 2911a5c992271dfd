const filters = document.getElementById("filters");
const findings = [...document.querySelectorAll(".finding")];

function applyFilters() {
  const { text, ...facets } = Object.fromEntries(new FormData(filters));
  for (const finding of findings) {
    const fits = Object.entries(facets).every(([facet, value]) => !value || finding.dataset[facet].split(" ").includes(value));
    finding.hidden = !fits || !finding.textContent.toLowerCase().includes(text.trim().toLowerCase());
  }
  const mismatches = document.getElementById("mismatches");
  if (mismatches && (facets.verdict === "mismatch" || text.trim())) mismatches.open = true;
  const shown = findings.filter((finding) => !finding.hidden).length;
  document.getElementById("shown").value = `${shown} of ${findings.length}`;
}

function openLinkedFinding() {
  const linked = findings.find((finding) => `#${finding.id}` === location.hash);
  for (let each = linked; each; each = each.parentElement.closest("details")) each.open = true;
}

if (filters) {
  filters.addEventListener("input", applyFilters);
  filters.addEventListener("submit", (event) => event.preventDefault());
  addEventListener("hashchange", openLinkedFinding);
  applyFilters();
  openLinkedFinding();
}
