// Keeps the visitor's token in a cookie. ui/state/visitor.py is the other end.

/** @param {{data: {name: string, token: string}}} component */
export default function render({ data }) {
  const remember = () => {
    const secure = location.protocol === "https:" ? "; Secure" : "";
    // biome-ignore lint/suspicious/noDocumentCookie: the Cookie Store API needs HTTPS
    document.cookie = `${data.name}=${data.token}; Path=/; SameSite=Strict${secure}`;
  };
  remember();
  // Tabs share the cookie, so the one that is being refreshed writes its own token last.
  window.addEventListener("pagehide", remember);
  return () => window.removeEventListener("pagehide", remember);
}
