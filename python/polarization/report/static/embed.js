// One chart alone, with its credit and cautions, as in #brief?state=OH&embed=series-house.

function showEmbedded() {
  for (const figure of document.querySelectorAll(".embedded")) figure.classList.remove("embedded");
  const figure = view.embed && [...$(view.name).querySelectorAll("figure.chart")].find((each) => each.dataset.chart === view.embed);
  document.body.classList.toggle("embedding", Boolean(figure));
  if (!figure) return;
  figure.classList.add("embedded");
  Object.assign(figure.querySelector(".source"), { target: "_blank", href: addressOf({ embed: "" }) });
}

function offerEmbedding(figure) {
  const address = new URL(addressOf({ embed: figure.dataset.chart }), location.href);
  const frame = html("iframe", { src: address, title: figure.querySelector(".title").textContent, width: "100%", height: figure.offsetHeight + 140, style: "border:0" });
  const field = html("textarea", { readonly: "", rows: 3 }, frame.outerHTML);
  figure.querySelector(".embed-code")?.remove();
  figure.append(html("label", { class: "embed-code unit actions" }, "Put this page on a web host, and paste this into yours:", field));
  field.select();
}
