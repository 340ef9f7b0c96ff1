// The page as `life play --web` serves it.

import { startEditor } from "./page.js";
import { ServerLink } from "./server-link.js";

startEditor(new ServerLink());
