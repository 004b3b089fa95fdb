// An exported game: the page of `serve`, which finds our transport.js in place of its own.

import "./transport.js";
import "../../web/static/main.js";
