// Runs the Khronos validator on each file named, and prints its errors as JSON.
const fs = require('fs');
const validator = require('gltf-validator');

(async () => {
    const found = {};
    for (const path of process.argv.slice(2)) {
        const report = await validator.validateBytes(new Uint8Array(fs.readFileSync(path)), {maxIssues: 0, writeTimestamp: false});
        found[path] = report.issues.messages.filter((message) => message.severity === 0).slice(0, 10);
    }
    console.log(JSON.stringify(found));
})();
