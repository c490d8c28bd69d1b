"use strict";

async function signIn(token) {
  const problem = document.getElementById("problem");
  try {
    const headers = { Authorization: `Bearer ${encodeURIComponent(token.trim())}` };
    const reply = await fetch("api/v1/session", { method: "POST", headers });
    if (reply.ok) location.reload();
    else problem.textContent = (await reply.json()).detail;
  } catch {
    problem.textContent = "The server does not answer. Try again.";
  }
}

// A link has its token after the #, which is sent to no server and so gets into no log.
function followLink() {
  const token = new URLSearchParams(location.hash.slice(1)).get("token");
  if (!token) return;
  history.replaceState(null, "", location.pathname + location.search);
  signIn(token);
}

document.querySelector("form").addEventListener("submit", (event) => {
  event.preventDefault();
  signIn(document.getElementById("token").value);
});
addEventListener("hashchange", followLink);
followLink();
