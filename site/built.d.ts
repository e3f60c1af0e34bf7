// What the build tells the service worker.

declare const VERSION: string;
declare const FILES: string[];
