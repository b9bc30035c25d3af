// Who is logged in. The cookie is out of the console's reach, so this is only what the server said of it.

/** @type {Api.Session | null} */
let session = null;

export const isLoggedIn = () => session !== null;

export const csrf = () => session?.csrf ?? "";

/** For screens that are drawn only in a session. */
export function me() {
  if (!session) throw new Error("nobody is logged in");
  return session;
}

/** @param {Api.Session | null} next */
export function setSession(next) {
  session = next;
}

/** Loading anew leaves nothing of one person's work for the next. The address stays, so logging in leads back. */
export function endSession() {
  if (session) location.reload();
}
