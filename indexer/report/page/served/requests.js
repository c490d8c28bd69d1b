// Calls to the server. The session is a cookie, and addresses are relative so that a proxy may add a prefix.

const POLL_JOB_MS = 300;
const UNREACHABLE = "The server cannot be reached.";

class RequestError extends Error {
  constructor(status, answer) {
    super(typeof answer?.detail === "string" ? answer.detail : status ? `The server answered with status ${status}.` : UNREACHABLE);
    /** Whether the same request may succeed later. */
    this.passes = !status || status >= 500 || [401, 429].includes(status);
  }
}

function answered(status, answer) {
  if (status === 401) location.reload(); // The server then asks for a token.
  if (status < 200 || status >= 300) throw new RequestError(status, answer);
  return answer;
}

async function request(method, path, { query, json, token } = {}) {
  const headers = { ...(json && { "Content-Type": "application/json" }), ...(token && { Authorization: `Bearer ${encodeURIComponent(token)}` }) };
  let status, answer;
  try {
    const response = await fetch(`api/v1/${path}${query ? `?${new URLSearchParams(query)}` : ""}`, { method, headers, body: JSON.stringify(json) });
    const isJson = response.status !== 204 && response.headers.get("Content-Type")?.includes("json");
    [status, answer] = [response.status, isJson ? await response.json() : null];
  } catch {
    throw new RequestError(0);
  }
  return answered(status, answer);
}

/** `fetch` cannot tell how much it has sent. */
async function sendForm(path, form, onProgress) {
  const upload = Object.assign(new XMLHttpRequest(), { responseType: "json" });
  upload.upload.onprogress = ({ loaded, total }) => onProgress?.({ stage: "sending", done: loaded, total });
  upload.open("POST", `api/v1/${path}`);
  await new Promise((resolve) => {
    upload.onloadend = resolve;
    upload.send(form);
  });
  return answered(upload.status, upload.response);
}

async function finished(job, onProgress) {
  while (job.state === "waiting" || job.state === "running") {
    onProgress(job);
    await new Promise((resolve) => setTimeout(resolve, POLL_JOB_MS));
    job = await request("GET", `jobs/${addressPart(job.id)}`);
  }
  if (job.state === "failed") throw new Error(job.message);
  return job;
}

/** Shows how far a job is, and then what came of it. */
function progressLine() {
  const node = el("div.progress", { role: "status" });
  const advance = ({ stage, done, total }) => refill(node, el("label.row", capitalised(stage || "waiting"), el("progress", total > 0 && { value: done, max: total })));
  /** `work` gets `advance`, and returns what to show at the end. */
  const run = async (button, work) => {
    button.disabled = true;
    advance({});
    try {
      refill(node, await work(advance));
    } catch (error) {
      refill(node, el("p.warning-text", error.message));
    }
    button.disabled = false;
  };
  return Object.assign(node, { advance, run });
}

const noticesShown = new Map();

/** A line below the bar. Without parts it goes. */
function notice(name, ...parts) {
  const line = parts.some(Boolean) && el("p.notice", parts);
  if ((line && line.textContent) === (noticesShown.get(name)?.textContent ?? false)) return;
  noticesShown.get(name)?.remove();
  if (line) noticesShown.set(name, notices.appendChild(line));
  else noticesShown.delete(name);
}

const closing = (name) => el("button.button", { onclick: () => notice(name) }, "Close");
const showFailure = (error) => notice("failure", el("span.warning-text", error.message), closing("failure"));
const skipNotice = ({ path, reason }) => `${path}: ${reason}`;
const field = (label, control, help) => el("label.field", el("span", label), control, help && el("span.quiet", help));
