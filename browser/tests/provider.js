// A real OpenID provider on loopback, with a login page that takes any subject on its word.

import { generateKeyPairSync } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import Provider from "oidc-provider";

export const CLIENT = { client_id: "countersign", client_secret: "a dummy secret: 100% fictional" };

const LOGIN_PAGE = `<!doctype html><link rel="icon" href="data:,">
<form><label>Subject <input name="subject"></label><button>Continue</button></form>`;

export async function startProvider() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  // Another site than the server's 127.0.0.1, so that the browser holds the cookies to their SameSite.
  const issuer = `http://localhost:${server.address().port}`;
  /** Each subject's claims. */
  const accounts = new Map();

  /** With `inIdToken` false, groups are given only at UserInfo. */
  function register(siteUrl, { inIdToken }) {
    const { privateKey } = generateKeyPairSync("rsa", { modulusLength: 2048 });
    const provider = new Provider(issuer, {
      clients: [{ ...CLIENT, redirect_uris: [`${siteUrl}/api/v1/oidc/callback`] }],
      jwks: { keys: [privateKey.export({ format: "jwk" })] },
      cookies: { keys: ["a dummy key"] },
      claims: { profile: ["preferred_username", "groups"], email: ["email"] },
      conformIdTokenClaims: !inIdToken,
      features: { devInteractions: { enabled: false }, userinfo: { enabled: !inIdToken } },
      pkce: { required: () => true },
      ttl: { AccessToken: 600, Grant: 600, IdToken: 600, Interaction: 600, Session: 600 },
      findAccount: (_, sub) => ({ accountId: sub, claims: () => ({ sub, ...accounts.get(sub) }) }),
      renderError: (context, out) => void (context.body = out),
    });
    const endpoints = provider.callback();
    server.on("request", (request, response) =>
      request.url.startsWith("/interaction/")
        ? logIn(provider, request, response)
        : endpoints(request, response),
    );
  }

  return { issuer, accounts, register, close: () => server.close().closeAllConnections() };
}

async function logIn(provider, request, response) {
  const accountId = new URL(request.url, provider.issuer).searchParams.get("subject");
  if (!accountId) return void response.setHeader("content-type", "text/html").end(LOGIN_PAGE);
  const grant = new provider.Grant({ accountId, clientId: CLIENT.client_id });
  grant.addOIDCScope("openid profile email");
  const consent = { grantId: await grant.save() };
  await provider.interactionFinished(request, response, { login: { accountId }, consent });
}
