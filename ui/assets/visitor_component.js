// Keeps the tab's id in a cookie, and a followed link out of the history.
// ui/state/visitor.py is the other end.

const CONNECTION = "data-test-connection-state";
const RENEWAL_MS = 60_000;

/** @param {{data: {name: string, tab: string, seconds: number, hasLink: boolean}, setTriggerValue: (name: string, value: unknown) => void}} component */
export default function render({ data, setTriggerValue }) {
  const remember = () => {
    const secure = location.protocol === "https:" ? "; Secure" : "";
    // biome-ignore lint/suspicious/noDocumentCookie: the Cookie Store API needs HTTPS
    document.cookie = `${data.name}=${data.tab}; Path=/; Max-Age=${data.seconds}; SameSite=Strict${secure}`;
  };
  remember();
  // A tab's choices are kept from their last use, so its cookie must be too.
  const renewal = setInterval(() => document.hasFocus() && remember(), RENEWAL_MS);
  if (data.hasLink) {
    const kept = [...new URLSearchParams(location.search)].filter(([k]) => k.startsWith("embed"));
    const address = new URL(location.href);
    address.search = new URLSearchParams(kept).toString();
    history.replaceState(history.state, "", address);
  }
  // Tabs share the cookie, so the one that is being refreshed writes its own id last.
  window.addEventListener("pagehide", remember);

  // Streamlit reconnects to a restarted server without a word, and leaves the old page standing.
  const app = document.querySelector(`[${CONNECTION}]`);
  const watcher = new MutationObserver(() => {
    if (app?.getAttribute(CONNECTION) === "CONNECTED") setTriggerValue("reconnected", true);
    else if (document.hasFocus()) remember();
  });
  if (app) watcher.observe(app, { attributeFilter: [CONNECTION] });
  return () => {
    window.removeEventListener("pagehide", remember);
    watcher.disconnect();
    clearInterval(renewal);
  };
}
