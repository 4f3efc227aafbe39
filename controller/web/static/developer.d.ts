// developer.js exports nothing, and is not type-checked.

export {};
