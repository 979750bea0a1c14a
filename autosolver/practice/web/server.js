// Talking to the server, which checks the settings, deals the secrets and keeps the reports.

async function ask(path, fields = {}) {
  const reply = await fetch(path + location.search, {
    method: "POST",
    body: JSON.stringify(fields),
  });
  if (!reply.ok) throw new Error(await reply.text());
  return reply.json();
}

export const fetchSetup = () => ask("setup");
export const fetchDeal = (finished) => ask("deal", { finished });

/** A beacon is sent even if an alert or a reload comes next. */
export function report(kind, detail = "", game = null) {
  navigator.sendBeacon("report", JSON.stringify({ kind, detail, game }));
}
