document.documentElement.lang = chrome.i18n.getMessage("language");
document.body.textContent = chrome.i18n.getMessage("toolbarNotAllowed");
