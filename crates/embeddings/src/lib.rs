//! Turns texts into vectors, with a local ONNX model or an endpoint.
