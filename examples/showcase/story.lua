-- What every world of the game shares: the goal, talk, embers and saved progress.
local d = diorama
local story = {}

local EMBERS = 60 -- in all four worlds
local chime = d.sound("../../art/sounds/coin.wav")
local fanfare = d.sound("../../art/sounds/powerup.wav")
local murmur = d.sound("../../art/sounds/talk.wav")

---d.state goes with the player from world to world. This is all that the game keeps in it.
---@class Progress
---@field embers? integer
---@field taken? table<string, boolean> embers that are gone, by their first place
---@field place? "keep"|"cave"|"night" where a saved game goes on
---@field pass? boolean the shepherd has opened the gate
---@field key? boolean
---@field flame? boolean
---@field lit? boolean

local goal = ""

---@return string
function story.score()
  return ("%d of %d embers"):format(d.state.embers or 0, EMBERS)
end

---Keeps what to do next on the screen.
---@param text string
function story.goal(text)
  goal = text
  d.status(goal .. "   |   " .. story.score())
end

---Records a deed, and saves.
---@param deed "pass"|"key"|"flame"|"lit"
function story.achieve(deed)
  d.state[deed] = true
  d.save()
  fanfare:play()
end

---Plays a world's music, and makes it the place where a saved game goes on.
---@param music string
---@param place? "keep"|"cave"|"night"
function story.chapter(music, place)
  local tune = d.sound(music, {loop = true})
  d.on("start", function()
    tune:play()
    if place then
      d.state.place = place
      d.save()
    end
  end)
end

---@param look string
---@param size number
function story.define_ember(look, size)
  d.define("Ember", {
    look = look, width = size, height = size, bright = true,
    start = function(self)
      self.id = ("%.0f %.0f %.0f"):format(self:position())
      d.state.taken = d.state.taken or {}
      if d.state.taken[self.id] then self:remove() end
    end,
    -- It leaps to a player who comes near, so nobody has to aim.
    step = function(self)
      if self:distance(d.player()) > 2 * size then return end
      d.state.taken[self.id] = true
      d.state.embers = (d.state.embers or 0) + 1
      self:remove()
      chime:play()
      story.goal(goal)
    end,
  })
end

local speech = 0 -- counts speeches, so that a new one cuts off the last

---Shows each line in turn, for as long as it takes to read.
---@param speaker Entity
---@param lines string[]
function story.talk(speaker, lines)
  speech = speech + 1
  local this = speech
  local function say(i)
    if this ~= speech or not lines[i] then return speaker:set("talking", 0) end
    local seconds = 1.5 + #lines[i] / 22
    speaker:set("talking", 1)
    murmur:play()
    d.say(speaker.category .. ": " .. lines[i], seconds)
    d.after(seconds, function() say(i + 1) end)
  end
  say(1)
end

---Defines someone who turns to the player, and speaks when the player comes near or presses `use`.
---@param category string
---@param face fun(self: Entity, other: Entity) turning depends on the kind's axes
---@param speak fun(self: Entity)
function story.define_person(category, face, speak)
  d.define(category, {
    look = "sprites/" .. category:lower() .. ".anim.json", width = 1.6, height = 2,
    directional = true, bright = true,
    use = speak,
    step = function(self)
      local distance = self:distance(d.player())
      if distance < 7 then face(self, d.player()) end
      if distance < 4 and not self.greeted then speak(self) end
      self.greeted = distance < (self.greeted and 7 or 4)
    end,
  })
end

return story
