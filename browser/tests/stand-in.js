// A server on loopback that speaks the Messages API, and answers as a test tells it to.

import { once } from "node:events";
import { createServer } from "node:http";
import { json } from "node:stream/consumers";

/** @param {(schema: object, request: object) => unknown} answer Gives the JSON that the model writes. */
export async function standIn(answer) {
  const server = createServer(async (request, response) => {
    const body = await json(request);
    const text = JSON.stringify(await answer(body.output_config?.format?.schema, body));
    const usage = { input_tokens: 1000, output_tokens: 100 };
    const reply = {
      id: "msg_1",
      type: "message",
      role: "assistant",
      model: body.model,
      stop_reason: "end_turn",
      usage,
    };
    response.setHeader("Content-Type", "application/json");
    response.end(JSON.stringify({ ...reply, content: [{ type: "text", text }] }));
  });
  await once(server.listen(0, "127.0.0.1").unref(), "listening");
  return { ANTHROPIC_BASE_URL: `http://127.0.0.1:${server.address().port}`, ANTHROPIC_API_KEY: "dummy" };
}
