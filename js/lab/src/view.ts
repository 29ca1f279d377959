/** The view is loaded only once the sidebar has a list to draw. */
import "../../src/styles/index.css";

export { mount, Store } from "../../src/index";
