document.body.textContent = chrome.i18n.getMessage("toolbarNotAllowed");
