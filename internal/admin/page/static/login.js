const [form] = document.forms;
const [field] = form.getElementsByTagName("input");
const [complaint] = form.getElementsByTagName("output");

async function logIn() {
  try {
    const body = new URLSearchParams({ token: field.value });
    const response = await fetch("login", { method: "POST", body });
    if (response.ok) location.reload();
    else complaint.value = await response.text();
  } catch {
    complaint.value = "the server does not answer";
  }
}

/** The link that knightd prints has the token in its fragment. */
function followLink() {
  const token = new URLSearchParams(location.hash.slice(1)).get("token");
  if (!token) return;
  history.replaceState(null, "", location.pathname);
  field.value = token;
  logIn();
}

form.addEventListener("submit", (event) => {
  event.preventDefault();
  logIn();
});
addEventListener("hashchange", followLink);
followLink();
