const { join } = require('node:path');
const { Mocha } = require('mocha');

exports.run = () =>
  new Promise((succeed, fail) => {
    const mocha = new Mocha({ timeout: 40_000, color: false, failZero: true });
    mocha.addFile(join(__dirname, 'extension.js'));
    mocha.run((failures) => (failures > 0 ? fail(new Error(`${failures} failed`)) : succeed()));
  });
