/* The whole public API. */
#ifndef DIORAMA_H
#define DIORAMA_H

#include <diorama/animation.h>
#include <diorama/api.h>
#include <diorama/city.h>
#include <diorama/diagnostics.h>
#include <diorama/document.h>
#include <diorama/game.h>
#include <diorama/grammar.h>
#include <diorama/image.h>
#include <diorama/instances.h>
#include <diorama/level2d.h>
#include <diorama/render.h>
#include <diorama/scene.h>
#include <diorama/terrain.h>
#include <diorama/world.h>

#endif
